"""Works out the sheet's intents. Most just state their ruling, and these have numbers in them."""

import operator
from collections.abc import Callable, Iterable, Mapping

from companion.answers.intents import intents
from companion.answers.labels import Stance
from companion.answers.query import Finding, Query, rank_name
from companion.answers.reply import listed
from companion.answers.situation import Situation
from companion.game import (
    HAND_SIZES,
    CannotSeat,
    Colour,
    Game,
    Place,
    Setup,
    Space,
    counted,
    sequences_to_win,
    setups_for,
)
from companion.game.board import SIDE
from companion.game.sequences import LENGTH

SIDE_COUNTS = (2, 3)
CARDS_IN_BOX = 104
_COMPARISONS = {
    **dict.fromkeys(("too_many_cards", "bigger_hand"), operator.gt),
    **dict.fromkeys(("too_few_cards", "smaller_hand"), operator.lt),
}
#: A row with no corner, and one that starts in a corner.
_PLAIN_ROW, _CORNER_ROW = 4, 0


def work_out(query: Query, table: Situation) -> Finding:
    """The ruling, for the numbers in the query if it has any, or else for this table's."""
    intent = query.intent
    try:
        if query.name in _SUMS:
            return _SUMS[query.name](query, table)
    except CannotSeat as refusal:
        # There is no hand size or target for such a group, and whatever it proposes to do, it can't.
        return Finding(str(refusal), False if query.name in ("group_size", "team_split") else None)
    if intent.number is None or query.count is None:
        return Finding(intent.ruling, count=intent.number)
    if query.stance is not Stance.COUNT or query.count > intent.number:
        return Finding(intent.ruling, query.admits(intent.number))
    return _counted(query, intent.number - query.count, f"{intent.number} less {query.count} leaves {{}}.")


def _counted(query: Query, count: int | None, sentence: str) -> Finding:
    """The ruling, and then the number if it is settled."""
    return Finding(query.intent.ruling + ("" if count is None else f" {sentence.format(count)}"), count=count)


def whereabouts(query: Query, _: Situation | None = None) -> Finding:
    """Where a card is printed."""
    if (card := query.card) is None:
        return Finding(intents()["find"].ruling)
    if not card.spaces:
        return Finding(
            "Jacks have no spaces. A two-eyed Jack takes any open space, and a one-eyed Jack removes a chip."
        )
    return Finding(f"The {card.name} is on the board twice. Either space will do while it is open.", spaces=card.spaces)


def _agreed(values: Iterable[int]) -> int | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _players(query: Query, table: Situation) -> int | None:
    return table.head_count if query.players is None and query.teams is None else query.players


def _setups(query: Query, table: Situation) -> tuple[Setup, ...]:
    """The ways to seat the group in question, narrowed by what it says of teams, or else by the game in progress."""
    players, teams = _players(query, table), query.teams
    setups = () if players is None else setups_for(players)
    if teams is None and query.size and players:
        teams = players // query.size
    elif teams is None and table.game and table.head_count in (None, players):
        teams = len(table.game.sides)
    return tuple(setup for setup in setups if setup.sides == teams) or setups


def _side_counts(query: Query, table: Situation) -> tuple[int, ...]:
    """How many sides there may be: one count where that is settled, and none where the query's is impossible."""
    if query.teams is not None:
        return (query.teams,) if query.teams in SIDE_COUNTS else ()
    if setups := _setups(query, table):
        return tuple(setup.sides for setup in setups)
    return (len(table.game.sides),) if table.game and len(table.game.sides) in SIDE_COUNTS else SIDE_COUNTS


def _seating(setups: tuple[Setup, ...]) -> str:
    if setups[0].team_size == 1:
        return f"With {setups[0].players} players, everyone plays alone."
    return f"{setups[0].players} players can make {listed((setup.description for setup in setups), 'or')}."


def _group_size(query: Query, _: Situation) -> Finding:
    if query.players is None:
        return Finding(query.intent.ruling)
    return Finding(f"{_seating(setups_for(query.players))} Deal {HAND_SIZES[query.players]} cards each.", True)


def _sitting_out(query: Query, _: Situation) -> Finding:
    spare = [query.players - count for count in HAND_SIZES if query.players and count <= query.players]
    return _counted(query, min(spare, default=None), f"Of {query.players}, that leaves {{}} out.")


def _team_split(query: Query, _: Situation) -> Finding:
    if query.versus not in (None, query.size):
        return Finding("Every team must have the same number of players.", False)
    if query.teams not in (None, *SIDE_COUNTS):
        return Finding("There are two teams or three, and no other number.", False)
    groups = HAND_SIZES if query.players is None else [query.players]
    possible = tuple(setup for count in groups for setup in setups_for(count))
    holds = any(query.teams in (None, setup.sides) and query.size in (None, setup.team_size) for setup in possible)
    return Finding(_seating(possible) if query.players else f"{query.intent.ruling} Twelve players is the most.", holds)


def _of_setups(number: Callable[[Setup], int]) -> Callable[[Query, Situation], Finding]:
    def find(query: Query, table: Situation) -> Finding:
        setups = _setups(query, table)
        text = f"{_seating(setups)} {query.intent.ruling}" if setups else query.intent.ruling
        return Finding(text, count=_agreed(map(number, setups)))

    return find


def _team_penalty(query: Query, table: Situation) -> Finding:
    return _counted(query, query.size or _agreed(it.team_size for it in _setups(query, table)), "That makes {} in all.")


def _play_alone(query: Query, table: Situation) -> Finding:
    players = _players(query, table)
    return Finding(query.intent.ruling, None if players is None else players in SIDE_COUNTS)


def _seats_between(query: Query, table: Situation) -> Finding:
    return _counted(query, _agreed(sides - 1 for sides in _side_counts(query, table)), "That makes {} between you.")


def _red_in_play(query: Query, table: Situation) -> Finding:
    sides = _agreed(_side_counts(query, table))
    return Finding(query.intent.ruling, None if sides is None else sides == max(SIDE_COUNTS))


def _colour_count(query: Query, table: Situation) -> Finding:
    counts = _side_counts(query, table)
    sides = _agreed(counts)
    return Finding(query.intent.ruling, None if query.count in counts and not sides else query.count == sides, sides)


def _cut_result(query: Query, _: Situation) -> Finding:
    ranks, ruling = {query.rank or 0, query.versus or 0}, query.intent.ruling
    if len(ranks) < 2 or not ranks <= set(range(2, 15)):
        return Finding(f"{ruling} The rules don't say how to settle a tie." if query.rank else ruling)
    text = f"The {rank_name(min(ranks))} deals, since it is lower than the {rank_name(max(ranks))}. An ace is high."
    return Finding(text, query.rank == min(ranks))


def _cards_each(query: Query, table: Situation) -> Finding:
    players = _players(query, table)
    if players is None:
        return Finding(query.intent.ruling)
    cards = setups_for(players)[0].cards_each
    holds = _COMPARISONS.get(query.name, operator.eq)(query.cards or 0, cards)
    return Finding(f"With {players} players, everyone is dealt {cards} cards.", holds, cards)


def _two_hands(query: Query, _: Situation) -> Finding:
    if query.players is None or query.versus is None:
        return Finding(query.intent.ruling)
    one, other = setups_for(query.players)[0].cards_each, setups_for(query.versus)[0].cards_each
    text = f"{query.players} players get {one} cards each, and {query.versus} players get {other}."
    return Finding(text, _COMPARISONS.get(query.name, operator.eq)(one, other))


def _after_the_deal(query: Query, table: Situation) -> Finding:
    hand, players = _cards_each(query, table), _players(query, table)
    if not hand.count or not players:
        return Finding(hand.text)
    dealt = hand.count * players
    text = f"{hand.text} That takes {dealt} cards, and leaves {CARDS_IN_BOX - dealt}."
    return Finding(text, count=dealt if query.name == "cards_dealt" else CARDS_IN_BOX - dealt)


def _hand_after_loss(query: Query, table: Situation) -> Finding:
    dealt = query.cards or _cards_each(query, table).count
    left = dealt and max(0, dealt - (1 if query.versus is None else query.versus))
    return _counted(query, left, f"Of {dealt}, that leaves {{}}.")


def _target(query: Query, table: Situation) -> Finding:
    counts, ruling = _side_counts(query, table), query.intent.ruling
    if not counts:
        return Finding(f"There are two sides or three, and no other number. {ruling}")
    made = query.sequences if query.sequences is not None else 1 if query.chips is None else _in_run(query.chips)
    targets = [sequences_to_win(sides) for sides in counts]
    holds = _agreed(made == target if query.name == "sequences_to_win" else made >= target for target in targets)
    count = _agreed(max(0, target - made) if query.name == "sequences_to_go" else target for target in targets)
    if len(counts) == 1:
        text = f"With {counts[0]} sides, it takes {counted(targets[0], 'Sequence')} to win."
    else:
        setups = _setups(query, table)
        text = f"It depends on the teams. {_seating(setups)} {ruling}" if setups else ruling
    run = "" if query.chips is None else f"{query.chips} in a row make {counted(made, 'Sequence')}. "
    return Finding(run + text, None if holds is None else bool(holds), count)


def _in_run(chips: int, corner: bool = False) -> int:
    """The most Sequences that so many chips in line can be, by the scorer itself."""
    spaces = (Space(_CORNER_ROW if corner else _PLAIN_ROW, at) for at in range(corner, min(chips + corner, SIDE)))
    return Game(start={space: Colour.BLUE for space in spaces if not space.is_corner}).score[Colour.BLUE]


def _run(query: Query, _: Situation) -> Finding:
    corner = query.name.startswith("corner_")
    if query.chips is None or query.chips > SIDE:
        return Finding(query.intent.ruling)
    made = _in_run(query.chips, corner)
    text = f"{query.chips} in a row{' and a corner' * corner} make {counted(made, 'Sequence')}. {query.intent.ruling}"
    if query.name.endswith("_run"):
        return Finding(text, made == (2 if query.sequences is None else query.sequences), made)
    short = max(0, LENGTH - query.chips - corner)
    return Finding(text + f" That is {short} more." * (short > 0), made > 0, short)


def _extend(query: Query, _: Situation) -> Finding:
    after = query.chips or 0
    before = after if query.name == "extend_both" else query.versus or 0
    if not after or before + LENGTH + after > SIDE:
        return Finding(query.intent.ruling)
    game = Game()
    for column in (*range(before, before + LENGTH + after), *reversed(range(before))):
        if not game.winner:
            game.push(Place(Colour.BLUE, Space(_PLAIN_ROW, column)))
    made = game.score[Colour.BLUE]
    where = f"{after} more at one end" + f" and {before} at the other" * bool(before)
    return Finding(f"A Sequence with {where} is {counted(made, 'Sequence')}. {query.intent.ruling}", made > 1, made)


_SUMS: Mapping[str, Callable[[Query, Situation], Finding]] = {
    "find": whereabouts,
    "group_size": _group_size,
    "sitting_out": _sitting_out,
    "team_split": _team_split,
    "team_count": _of_setups(lambda setup: setup.sides),
    "team_size": _of_setups(lambda setup: setup.team_size),
    "pile_count": lambda query, table: _counted(query, _players(query, table), "That makes {} in all."),
    "team_penalty": _team_penalty,
    "play_alone": _play_alone,
    "seats_between": _seats_between,
    "red_in_play": _red_in_play,
    "colour_count": _colour_count,
    "cut_result": _cut_result,
    **dict.fromkeys(("cards_each", "too_many_cards", "too_few_cards"), _cards_each),
    "hand_after_loss": _hand_after_loss,
    **dict.fromkeys(("bigger_hand", "smaller_hand", "equal_hand"), _two_hands),
    **dict.fromkeys(("cards_dealt", "cards_left"), _after_the_deal),
    **dict.fromkeys(("sequences_to_win", "sequences_to_go", "enough_to_win"), _target),
    **dict.fromkeys(("long_enough", "corner_enough", "chips_to_go", "corner_to_go", "long_run", "corner_run"), _run),
    **dict.fromkeys(("extend_run", "extend_both"), _extend),
}
