"""Claims whose answer is worked out from numbers: players, teams, hands, runs and the target."""

from collections.abc import Callable, Mapping

from companion.answers.asking import Asking
from companion.answers.claims import Claim, Finding
from companion.answers.reply import counted, listed
from companion.game import HAND_SIZES, CannotSeat, Setup, sequences_to_win, setups_for

LINE = 5
#: Chips in a row. Two fives that share their one space.
DOUBLE_LINE = 2 * LINE - 1
SIDE_COUNTS = (2, 3)


def work_out(claim: Claim, asking: Asking) -> Finding:
    """The claim's ruling, for the numbers in the question if it has any, or else for this table's."""
    try:
        if claim.name in SUMS:
            return SUMS[claim.name](claim, asking)
    except CannotSeat as refusal:
        # There is no hand size or target for such a group, and whatever it proposes to do, it can't.
        return Finding(str(refusal), holds=False if claim.name in _PROPOSALS else None)
    guess = asking.numbers.guess
    holds = None if guess is None or claim.number is None else guess == claim.number
    return Finding(claim.ruling, holds, claim.number)


def _players(asking: Asking) -> int | None:
    return asking.players if asking.numbers.players is None else asking.numbers.players


def _setups(asking: Asking) -> tuple[Setup, ...]:
    """The ways to seat the group in question, narrowed by what it says of teams, or else by the game in progress."""
    players = _players(asking)
    setups = () if players is None else setups_for(players)
    teams = asking.numbers.teams
    if teams is None and asking.game and asking.players in (None, players):
        teams = len(asking.game.sides)
    return tuple(setup for setup in setups if setup.sides == teams) or setups


def _side_counts(asking: Asking) -> tuple[int, ...]:
    """How many sides there may be: one count where that is settled, and none where the question's is impossible."""
    if (teams := asking.numbers.teams) is not None:
        return (teams,) if teams in SIDE_COUNTS else ()
    if setups := _setups(asking):
        return tuple(setup.sides for setup in setups)
    return (len(asking.game.sides),) if asking.game and len(asking.game.sides) in SIDE_COUNTS else SIDE_COUNTS


def _seating(setups: tuple[Setup, ...]) -> str:
    if setups[0].team_size == 1:
        return f"With {setups[0].players} players, everyone plays alone."
    return f"{setups[0].players} players make {listed((setup.description for setup in setups), 'or')}."


def _agreed(values: set[int]) -> int | None:
    return min(values) if len(values) == 1 else None


def _group_size(claim: Claim, asking: Asking) -> Finding:
    players = asking.numbers.players
    if players is None:
        return Finding(claim.ruling)
    return Finding(f"{_seating(setups_for(players))} Deal {HAND_SIZES[players]} cards each.", holds=True)


def _team_split(claim: Claim, asking: Asking) -> Finding:
    teams, sizes, players = asking.numbers.teams, set(asking.numbers.team_sizes), asking.numbers.players
    if len(sizes) > 1:
        return Finding("Every team must have the same number of players.", holds=False)
    if teams is not None and teams not in SIDE_COUNTS:
        return Finding("There are two teams or three, never more.", holds=False)
    if teams is None and not sizes:
        return Finding(_seating(setups_for(players)) if players else claim.ruling)
    possible = [setup for count in ([players] if players else HAND_SIZES) for setup in setups_for(count)]
    holds = any(teams in (None, setup.sides) and sizes <= {setup.team_size} for setup in possible)
    if players:
        return Finding(_seating(tuple(possible)), holds)
    return Finding(f"{claim.ruling} Twelve players is the most.", holds)


def _team_count(claim: Claim, asking: Asking) -> Finding:
    setups = _setups(asking)
    return Finding(_seating(setups) if setups else claim.ruling, count=_agreed({setup.sides for setup in setups}))


def _team_size(claim: Claim, asking: Asking) -> Finding:
    setups = _setups(asking)
    return Finding(_seating(setups) if setups else claim.ruling, count=_agreed({setup.team_size for setup in setups}))


def _play_alone(claim: Claim, asking: Asking) -> Finding:
    players = _players(asking)
    return Finding(claim.ruling, None if players is None else players <= max(SIDE_COUNTS))


def _seats_between(claim: Claim, asking: Asking) -> Finding:
    return Finding(claim.ruling, count=_agreed({sides - 1 for sides in _side_counts(asking)}))


def _red_in_play(claim: Claim, asking: Asking) -> Finding:
    sides = _agreed(set(_side_counts(asking)))
    return Finding(claim.ruling, None if sides is None else sides == max(SIDE_COUNTS))


def _cards_each(claim: Claim, asking: Asking) -> Finding:
    setups = _setups(asking)
    if not setups or (asking.numbers.players is None and asking.numbers.teams):
        return Finding(claim.ruling)
    cards, guess = setups[0].cards_each, asking.numbers.cards
    text = f"With {setups[0].players} players, everyone gets {cards} cards."
    return Finding(text, None if guess is None else guess == cards, cards)


def _long_enough(claim: Claim, asking: Asking) -> Finding:
    chips = asking.numbers.chips
    return Finding(f"{claim.ruling} With a corner, four will do.", None if chips is None else chips >= LINE)


def _corner_enough(claim: Claim, asking: Asking) -> Finding:
    chips = asking.numbers.chips
    return Finding(claim.ruling, None if chips is None else chips + 1 >= LINE)


def _long_run(claim: Claim, asking: Asking) -> Finding:
    chips, guess = asking.numbers.chips, asking.numbers.sequences
    if chips is None:
        return Finding(claim.ruling)
    # A corner at the end of the run counts as one more chip, unless the question has counted it already.
    words = asking.wording.words
    length = chips + ("corner" in words and not {"including", "counting", "without", "no"}.intersection(words))
    count = (length >= LINE) + (length >= DOUBLE_LINE)
    return Finding(claim.ruling, None if guess is None else guess == count, count)


def _target(claim: Claim, asking: Asking, test: Callable[[int, int], bool]) -> Finding:
    """`test` takes the Sequences in the question and the target."""
    counts, said = _side_counts(asking), asking.numbers.sequences
    if not counts:
        return Finding(f"There are two sides or three, never more. {claim.ruling}")
    outcomes = set() if said is None else {test(said, sequences_to_win(sides)) for sides in counts}
    holds = outcomes.pop() if len(outcomes) == 1 else None
    if len(counts) == 1:
        target = sequences_to_win(counts[0])
        return Finding(f"With {counts[0]} sides, it takes {counted(target, 'Sequence')} to win.", holds, target)
    setups = _setups(asking)
    return Finding(f"It depends on the teams. {_seating(setups)} {claim.ruling}" if setups else claim.ruling, holds)


def _sequences_to_win(claim: Claim, asking: Asking) -> Finding:
    return _target(claim, asking, lambda said, target: said == target)


def _enough_to_win(claim: Claim, asking: Asking) -> Finding:
    return _target(claim, asking, lambda said, target: said >= target)


#: By the claim's name in assets/rules/claims.toml.
SUMS: Mapping[str, Callable[[Claim, Asking], Finding]] = {
    "group_size": _group_size,
    "team_split": _team_split,
    "team_count": _team_count,
    "team_size": _team_size,
    "play_alone": _play_alone,
    "seats_between": _seats_between,
    "red_in_play": _red_in_play,
    "cards_each": _cards_each,
    "long_enough": _long_enough,
    "corner_enough": _corner_enough,
    "long_run": _long_run,
    "sequences_to_win": _sequences_to_win,
    "enough_to_win": _enough_to_win,
}
_PROPOSALS = ("group_size", "team_split")
