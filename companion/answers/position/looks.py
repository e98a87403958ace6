"""Tries each look on a question, and words the first finding that used all of it."""

from collections.abc import Callable
from dataclasses import replace

from companion.answers.claims import Finding
from companion.answers.position import advice, cards, chips, counts, lines, moves, seats, shapes, standing, turns
from companion.answers.position.parsing import queries
from companion.answers.position.query import Form, Query, Unfit
from companion.answers.reply import Choice, Verdict, listed
from companion.answers.rules import Topic
from companion.answers.situation import Situation
from companion.answers.wording import Wording
from companion.game import Game

Ruled = tuple[Topic, Verdict, Finding]

LOOKS: dict[Callable[[Query], Finding], Topic] = {
    standing.winner: Topic.WINNING,
    standing.ended: Topic.WINNING,
    standing.lead: Topic.WINNING,
    advice.threat: Topic.SEQUENCE,
    standing.needed: Topic.WINNING,
    standing.enough: Topic.WINNING,
    standing.scoreline: Topic.WINNING,
    turns.turn: Topic.TURN_ORDER,
    turns.order: Topic.TURN_ORDER,
    moves.opening: Topic.TURN_ORDER,
    moves.last_move: Topic.TURN_ORDER,
    moves.move_count: Topic.TURN_ORDER,
    cards.dead: Topic.DEAD_CARD,
    cards.dead_list: Topic.DEAD_CARD,
    cards.where: Topic.CARD_SPACES,
    cards.vacancy: Topic.CARD_SPACES,
    cards.occupant: Topic.CARD_SPACES,
    chips.removal: Topic.ONE_EYED_JACK,
    chips.lock: Topic.LOCKED_SEQUENCE,
    counts.locked_count: Topic.LOCKED_SEQUENCE,
    lines.row_or_column: Topic.SEQUENCE,
    advice.what_if: Topic.SEQUENCE,
    lines.membership: Topic.SEQUENCE,
    shapes.corners: Topic.CORNERS,
    lines.one_line: Topic.SEQUENCE,
    shapes.direction: Topic.SEQUENCE,
    shapes.overlap: Topic.SHARED_SPACE,
    shapes.run_length: Topic.SEQUENCE,
    standing.score: Topic.WINNING,
    standing.sequences: Topic.WINNING,
    counts.chip_count: Topic.COMPONENTS,
    counts.space_count: Topic.CARD_SPACES,
    seats.hand_size: Topic.HAND_SIZE,
    seats.head_count: Topic.PLAYERS,
    seats.allegiance: Topic.TEAMS_SEATING,
    seats.hidden_hand: Topic.NOT_COVERED,
}


def look_up(wording: Wording, table: Situation, game: Game) -> Ruled | None:
    """None where no look understands the whole question, or where two ways to read it come to different verdicts."""
    for batch in queries(wording.marked, table, game):
        found = [ruled for query in batch if (ruled := _look(query, wording.turned))]
        if found:
            return found[0] if len({verdict for _, verdict, _ in found}) == 1 else None
    return None


def _look(whole: Query, turned: bool) -> Ruled | None:
    """The first look that uses every term, or else those that leave only light ones, if they agree."""
    absent = set(whole.sides_named) - set(whole.game.sides)
    nearly: list[Ruled] = []
    for look, topic in LOOKS.items():
        if absent and look is not seats.allegiance:
            continue
        query = whole.copy()
        try:
            finding = look(query)
        except Unfit:
            continue
        if query.used_up(lightly=True):
            finding = _which_side(query, finding) if query.needs_asker else _with_stand_ins(query, finding)
            nearly.append((topic, _verdict(query, finding, turned), finding))
            if query.used_up():
                return nearly[-1]
    return nearly[0] if len({verdict for _, verdict, _ in nearly}) == 1 else None


def _verdict(query: Query, finding: Finding, turned: bool) -> Verdict:
    if query.two_faced:
        return None
    if query.form is Form.COUNT:
        return None if query.denied else finding.count
    if query.form is Form.OPEN or finding.holds is None:
        return None
    return "yes" if finding.holds ^ query.denied ^ turned else "no"


def _which_side(query: Query, finding: Finding) -> Finding:
    choices = []
    for side in query.game.sides:
        names = [name for name, person in query.table.known_by_name if person.side == side]
        choices.append(Choice(f"{side.capitalize()}: {listed(names)}" if names else side.capitalize(), side=side))
    return Finding("Which side are you?", asks="side", choices=tuple(choices), private=finding.private)


def _with_stand_ins(query: Query, finding: Finding) -> Finding:
    """Says which side each name and "we" was taken for, since the finding speaks of colours."""
    table, notes = query.table, []
    for person in query.stand_ins:
        if table.name(person) != person.side:
            notes.append(f"{table.name(person)} plays {person.side}.")
        elif table.me and person.side == table.me.side and not query.says(person.side):
            notes.append(f"You play {person.side}.")
    return replace(finding, text=" ".join([finding.text, *dict.fromkeys(notes)]))
