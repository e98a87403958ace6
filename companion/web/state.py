"""The table as `GET /api/table` and `GET /api/state` give it to programs. The page draws the presenter's screens."""

from companion.answers import Answer, rule_for_warning, rulebook
from companion.game import HAND_SIZES, RANKS, Colour, Place, Remove, Suit, counted, describe_score, setups_for
from companion.presenter import announcer, asking, differences, standing, words
from companion.presenter.pages.fives import named_fives
from companion.presenter.pages.space import playable
from companion.table import MAX_NAME, Camera, Event, Foul, Placed, Removed, SequenceMade, TableView, Won
from companion.web.encoding import Json, printed_spaces


def fixtures() -> Json:
    """What is the same in every game: the print, the cards, the ways to seat players and the rulebook."""
    return {
        "spaces": printed_spaces(),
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
        "playable": playable(view),
        "players": [{"name": player.name, "colour": player.colour} for player in view.players],
        "target": view.target,
        "turn": view.turn,
        "winner": view.winner,
        "headline": words.headline(view),
        "detail": _detail(view),
        "last_space": str(move.space) if isinstance(move, Place | Remove) else None,
        "sequences": [sequence.to_json() for sequence in view.sequences],
        "locked": sorted(map(str, view.locked)),
        "corners": {str(corner): sides for corner, sides in view.corners.items()},
        "fives": [
            {"label": label, "spaces": list(map(str, five))}
            for run in view.open_runs
            for label, five in named_fives(run, outlook.quarter_turns)
        ],
        "warnings": [_warning(foul) for foul in view.warnings],
        "notes": view.notes,
        "unsure": sorted(map(str, outlook.unsure)),
        "unreadable": {str(space): cause for space, cause in sorted(outlook.unreadable.items())},
        "differs": [str(difference.space) for difference in sorted(view.differs, key=lambda each: each.space)],
        "camera": {
            "seeing": outlook.camera is Camera.SEEING,
            "status": standing.camera_status(view),
            "whole": outlook.whole,
            "advice": outlook.advice,
        },
        "suggestions": asking.likely_questions(view),
        "can_undo": view.can_undo,
        "can_redo": view.can_redo,
        "can_take_back": view.can_take_back,
    }


def announcement(event: Event, view: TableView) -> Json | None:
    """What may be said aloud or celebrated. A `routine` one is for those who want every move."""
    if (text := announcer.spoken(event, view)) is None:
        return None
    if isinstance(event, SequenceMade | Won) and (moment := announcer.moment(event, view)):
        return {"text": text, "cheer": moment.title, "colour": moment.tone}
    return {"text": text, "routine": True} if isinstance(event, Placed | Removed) else {"text": text}


def reply(answer: Answer, view: TableView) -> Json:
    """A doubt about the board goes into the answer itself, which may be all that a program shows."""
    caveat = differences.caveat(view, answer.spaces) if answer.about_position else None
    return {
        **answer.to_json(),
        **({"answer": f"{answer.text} {caveat}"} if caveat else {}),
        "clear_after": asking.PRIVATE_SECONDS if answer.private else None,
    }


def _side(view: TableView, side: Colour) -> Json:
    corners = sum(side in users for users in view.corners.values())
    note = f"uses {counted(corners, 'corner')}" if corners else ""
    return {"colour": side, "label": view.side_label(side), "score": view.score[side], "note": note}


def _warning(foul: Foul) -> Json:
    rule = rule_for_warning(foul.code)
    return {"code": foul.code, "text": foul.message, "space": str(foul.space), "rule": rule.title if rule else None}


def _detail(view: TableView) -> str:
    if view.clearing:
        return "The new game starts when the old chips are gone."
    if view.swept:
        return f"Last game: {describe_score(view.swept.score, view.swept.winner)}"
    return view.last_move_sentence or f"{counted(view.target, 'Sequence')} to win."
