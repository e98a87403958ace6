"""Claims whose answer is worked out from numbers: players, teams, hands and the target."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from companion.answers import runs
from companion.answers.asking import Asking
from companion.answers.claims import Claim, Finding
from companion.answers.reply import listed
from companion.answers.wording import RANKS_SAID
from companion.game import HAND_SIZES, RANKS, CannotSeat, Colour, Setup, counted, sequences_to_win, setups_for

SIDE_COUNTS = (2, 3)
CARDS_IN_BOX = 104
CHIPS_IN_BOX = {Colour.BLUE: 50, Colour.GREEN: 50, Colour.RED: 35}

_SHORTFALL = frozenset({"missing", "short", "lost", "left", "more", "remain", "still"})
_RANK = r"\b(?:a|an|the) (10|[2-9]|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace)\b"
_MY_CUT = re.compile(rf"\bi (?:\w+ ){{1,2}}{_RANK}")
_DO_I_DEAL = re.compile(r"\b(?:do i|am i|is it me|my deal|i deal|makes? me)\b")
_DO_THEY_DEAL = re.compile(
    r"\b(?:he|she|him|her) (?:deals?|(?:is )?(?:the )?dealer)\b|\b(?:does (?:my )?\w+ deal|is (?:my )?\w+ the dealer)$"
)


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
    words = asking.wording.words
    if claim.number and guess and guess < claim.number and _SHORTFALL.intersection(words) and "than" not in words:
        return Finding(claim.ruling, holds, claim.number - guess)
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


def _sitting_out(claim: Claim, asking: Asking) -> Finding:
    players = asking.numbers.players
    seated = [count for count in HAND_SIZES if players and count <= players]
    return Finding(claim.ruling, count=players - max(seated) if players and seated else None)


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
    if "or" in asking.wording.words and (players := _players(asking)):
        ways = setups_for(players)
        return Finding(f"Either will do. {_seating(ways)}" if len(ways) > 1 else _seating(ways))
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


def _colour_count(claim: Claim, asking: Asking) -> Finding:
    counts, guess = _side_counts(asking), asking.numbers.guess
    sides = _agreed(set(counts))
    return Finding(claim.ruling, None if guess is None or (guess in counts and not sides) else guess == sides, sides)


def _colour_chips(claim: Claim, asking: Asking) -> Finding:
    counts = [CHIPS_IN_BOX[colour] for colour in asking.wording.colours]
    if len(counts) < 2:
        return Finding(claim.ruling)
    compared = {"than", "difference"}.intersection(asking.wording.words)
    return Finding(claim.ruling, count=max(counts) - min(counts) if compared else sum(counts))


def _team_penalty(claim: Claim, asking: Asking) -> Finding:
    sizes = set(asking.numbers.team_sizes) or {setup.team_size for setup in _setups(asking)}
    return Finding(claim.ruling, count=_agreed(sizes))


def _pile_count(claim: Claim, asking: Asking) -> Finding:
    return Finding(claim.ruling, count=_players(asking))


def _cut_result(claim: Claim, asking: Asking) -> Finding:
    text = asking.wording.text
    asked = re.search(rf"(?:does|is) {_RANK} (?:deal|the dealer)", text)
    cuts = sorted(
        re.findall(_RANK, text[: asked.start()] if asked else text), key=lambda said: RANKS.index(RANKS_SAID[said])
    )
    if len(cuts) < 2:
        return Finding(claim.ruling)
    if RANKS_SAID[cuts[0]] == RANKS_SAID[cuts[1]]:
        return Finding(f"{claim.ruling} The sheet doesn't say how to settle a tie.")
    mine, holds = _MY_CUT.search(text), None
    if asked:
        holds = RANKS_SAID[asked[1]] == RANKS_SAID[cuts[0]]
    elif mine and _DO_I_DEAL.search(text):
        holds = mine[1] == cuts[0]
    elif mine and len(cuts) == 2 and _DO_THEY_DEAL.search(text):
        holds = mine[1] != cuts[0]
    return Finding(f"Whoever cut the {cuts[0]} deals. {claim.ruling}", holds)


def _hand_after_loss(claim: Claim, asking: Asking) -> Finding:
    dealt = asking.numbers.cards or _agreed({setup.cards_each for setup in _setups(asking)})
    lost = 2 if "twice" in asking.wording.words else 1
    return Finding(claim.ruling, count=dealt - lost if dealt and dealt >= lost else None)


def _cards_each(claim: Claim, asking: Asking) -> Finding:
    setups = _setups(asking)
    if not setups or (asking.numbers.players is None and asking.numbers.teams):
        return Finding(claim.ruling)
    cards, guess = setups[0].cards_each, asking.numbers.cards
    text = f"With {setups[0].players} players, everyone gets {cards} cards."
    if guess is None:
        return Finding(text, count=cards)
    excess = re.search(r"\btoo (?:(many|much)|few|little)\b", asking.wording.text)
    return Finding(text, guess == cards if not excess else guess <= cards if excess[1] else guess >= cards, cards)


def _cards_dealt(claim: Claim, asking: Asking) -> Finding:
    hand, players = _cards_each(claim, asking), _players(asking)
    return Finding(hand.text, count=hand.count * players if hand.count and players else None)


def _cards_left(claim: Claim, asking: Asking) -> Finding:
    dealt = _cards_dealt(claim, asking)
    return Finding(f"{claim.ruling} {dealt.text}", count=CARDS_IN_BOX - dealt.count) if dealt.count else dealt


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


def _sequences_to_go(claim: Claim, asking: Asking) -> Finding:
    target, made = _sequences_to_win(claim, asking), asking.numbers.sequences
    return Finding(target.text, count=None if target.count is None or made is None else max(0, target.count - made))


def _enough_to_win(claim: Claim, asking: Asking) -> Finding:
    chips = asking.numbers.chips
    if chips is not None and asking.numbers.sequences is None:
        made = runs.sequences_in_run(chips, runs.adds_corner(asking))
        asking = replace(asking, numbers=replace(asking.numbers, sequences=made))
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
    "long_enough": runs.long_enough,
    "corner_enough": runs.long_enough,
    "long_run": runs.long_run,
    "chips_to_go": runs.chips_to_go,
    "corner_to_go": runs.chips_to_go,
    "extend_run": runs.extend_run,
    "cards_left": _cards_left,
    "cards_dealt": _cards_dealt,
    "sitting_out": _sitting_out,
    "colour_count": _colour_count,
    "colour_chips": _colour_chips,
    "team_penalty": _team_penalty,
    "pile_count": _pile_count,
    "cut_result": _cut_result,
    "hand_after_loss": _hand_after_loss,
    "sequences_to_go": _sequences_to_go,
    "sequences_to_win": _sequences_to_win,
    "enough_to_win": _enough_to_win,
}
_PROPOSALS = ("group_size", "team_split")
