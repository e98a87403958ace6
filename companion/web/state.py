"""The table as the page gets it: JSON in which everything is already worked out and put into words."""

from companion.answers import Answer, rule_for_warning, rulebook, suggestions
from companion.game import HAND_SIZES, RANKS, SPACES, Colour, Place, Remove, Space, Suit, counted, setups_for
from companion.table import (
    MAX_NAME,
    Camera,
    Event,
    Foul,
    Noted,
    Placed,
    Removed,
    SequenceMade,
    Swept,
    TableView,
    Warned,
    Won,
    describe_five,
    describe_score,
)

Json = dict[str, object]

#: Seconds for which an answer about a card in someone's hand stays on the screen: time to read it twice.
PRIVATE_SECONDS = 8
#: Characters. Longer names would push "wins!" out of the headline, which then names the colour.
LONGEST_IN_HEADLINE = 20

_CAMERA_STATUS = {
    Camera.OFF: "No camera. Scoring by touch.",
    Camera.OPENING: "Opening the camera…",
    Camera.FAILED: "The camera has stopped",
    Camera.SEARCHING: "Looking for the board…",
    Camera.SEEING: "The camera sees the board",
    Camera.LOST: "The board is out of view",
    Camera.ENDED: "The video has ended",
}


def fixtures() -> Json:
    """What is the same in every game: the print, the cards, the ways to seat players and the rulebook."""
    return {
        "spaces": [_space(space) for space in SPACES],
        "ranks": RANKS,
        "suits": [
            {"code": suit, "symbol": suit.symbol, "name": suit.name.lower(), "red": suit.is_red} for suit in Suit
        ],
        "setups": [
            {
                "players": setup.players,
                "sides": setup.sides,
                "seating": setup.seating,
                "label": setup.description,
                "text": f"Deal {setup.cards_each} cards each. {counted(setup.target, 'Sequence')} to win.",
            }
            for players in HAND_SIZES
            for setup in setups_for(players)
        ],
        "longest_name": MAX_NAME,
        "rules": [{"title": rule.title, "text": rule.text, "questions": rule.questions} for rule in rulebook()],
    }


def table_state(view: TableView) -> Json:
    move, outlook = view.last_move, view.outlook
    return {
        "board": view.board,
        "chips": {str(space): colour for space, colour in view.chips.items()},
        "quarter_turns": outlook.quarter_turns,
        "sides": [_side(view, side) for side in view.sides],
        "playable": _playable(view),
        "players": [{"name": player.name, "colour": player.colour} for player in view.players],
        "target": view.target,
        "turn": view.turn,
        "winner": view.winner,
        "headline": _headline(view),
        "detail": _detail(view),
        "last_space": str(move.space) if isinstance(move, Place | Remove) else None,
        "sequences": [sequence.to_json() for sequence in view.sequences],
        "locked": sorted(map(str, view.locked)),
        "corners": {str(corner): sides for corner, sides in view.corners.items()},
        "fives": [
            {"label": describe_five(five).capitalize(), "spaces": list(map(str, five))}
            for run in view.open_runs
            for five in run.fives
        ],
        "warnings": [_warning(foul) for foul in view.warnings],
        "notes": view.notes,
        "unsure": sorted(map(str, outlook.unsure)),
        "camera": {
            "seeing": outlook.camera is Camera.SEEING,
            "status": _CAMERA_STATUS[outlook.camera],
            "advice": outlook.advice,
        },
        "suggestions": suggestions(view.game, warning=view.warnings[-1].code if view.warnings else None),
        "can_undo": view.can_undo,
        "can_redo": view.can_redo,
        "can_take_back": view.can_take_back,
    }


def announcement(event: Event) -> Json | None:
    """What a page may say aloud or celebrate. A `routine` one is spoken only for those who want every move."""
    match event:
        case SequenceMade():
            colour = event.sequence.colour
            return {"text": event.sentence, "cheer": f"Sequence for {colour}!", "colour": colour}
        case Won():
            return {"text": event.sentence, "cheer": event.sentence, "colour": event.colour}
        case Warned() | Noted() | Swept():
            return {"text": event.sentence}
        case Placed() | Removed():
            return {"text": event.sentence, "routine": True}
    return None


def reply(answer: Answer) -> Json:
    return {**answer.to_json(), "clear_after": PRIVATE_SECONDS if answer.private else None}


def _space(space: Space) -> Json:
    place: Json = {"code": str(space), "row": space.row, "column": space.column}
    if card := space.card:
        return place | {"name": card.name, "rank": card.rank, "suit": card.suit.symbol, "red": card.suit.is_red}
    return place | {"name": "corner"}


def _side(view: TableView, side: Colour) -> Json:
    corners = sum(side in users for users in view.corners.values())
    note = f"uses {counted(corners, 'corner')}" if corners else ""
    return {"colour": side, "label": view.side_label(side), "score": view.score[side], "note": note}


def _playable(view: TableView) -> tuple[Colour, ...]:
    """The colours to offer in a correction: any, while the chips may still change who the sides are."""
    settled = view.settings.side_count is not None and set(view.sides) <= set(view.chips.values())
    return view.sides if settled else tuple(Colour)


def _warning(foul: Foul) -> Json:
    rule = rule_for_warning(foul.code)
    return {"code": foul.code, "text": foul.message, "space": str(foul.space), "rule": rule.title if rule else None}


def _headline(view: TableView) -> str:
    if view.winner:
        label = view.side_label(view.winner)
        teammates = sum(player.colour is view.winner and bool(player.name.strip()) for player in view.players)
        if len(label) > LONGEST_IN_HEADLINE:
            label, teammates = view.winner.capitalize(), 1
        return f"{label} {'win' if teammates > 1 else 'wins'}!"
    if view.clearing:
        return "Clear the board"
    if view.turn:
        label = view.player.label if view.player else view.side_label(view.turn)
        return f"{view.turn.capitalize() if len(label) > LONGEST_IN_HEADLINE else label} to play"
    return "Game in progress" if view.chips else "Ready to play"


def _detail(view: TableView) -> str:
    if view.clearing:
        return "The new game starts when the old chips are gone."
    if view.swept:
        return f"Last game: {describe_score(view.swept.score, view.swept.winner)}"
    return view.last_move_sentence or f"{counted(view.target, 'Sequence')} to win."
