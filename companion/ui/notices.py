"""The one thing that most needs the table's attention, and the buttons that deal with it."""

from collections.abc import Iterator
from functools import partial
from typing import Protocol

from companion.answers import Rule, rule_for_warning
from companion.game import Space, caveats
from companion.table import Camera, GameSummary, TableView
from companion.ui.session import Session
from companion.ui.widgets.notice import Notice


class Doors(Protocol):
    """Where a notice's buttons can lead."""

    def show_rule(self, rule: Rule) -> None: ...
    def show_space(self, space: Space) -> None: ...
    def show_fives(self) -> None: ...
    def show_camera(self) -> None: ...
    def show_replay(self) -> None: ...
    def show_setup(self) -> None: ...
    def go_back(self) -> bool: ...


def notices(session: Session, doors: Doors) -> Iterator[Notice]:
    """The most pressing first."""
    view, table, feed = session.view, session.table, session.feed
    for foul in reversed(view.warnings):
        rule = rule_for_warning(foul.code)
        link = (("See the rule", partial(doors.show_rule, rule)),) if rule else ()
        yield Notice(foul.message, (*link, ("Dismiss", partial(table.dismiss, foul))), urgent=True)
    if feed.trouble:
        buttons = ("Camera", doors.show_camera), ("Use touch", session.stop_source)
        yield Notice(feed.trouble, buttons, urgent=True)
    if view.outlook.camera is Camera.LOST or (view.outlook.camera is Camera.SEARCHING and view.outlook.advice):
        advice = view.outlook.advice[0] if view.outlook.advice else "Moves made meanwhile will be caught up."
        yield Notice(advice, (("Aim the camera", doors.show_camera),) if feed.live else ())
    if feed.no_board:
        yield Notice(feed.no_board, (("Go back", doors.go_back),), urgent=True)
    if view.swept:
        yield _swept(session, view.swept, doors)
    if view.clearing:
        yield Notice("Clear the last game’s chips off the board, and the new game begins.")
    for note in session.standing_notes:
        pick = (("Pick five", doors.show_fives),) if view.open_runs and note in caveats(view.game) else ()
        yield Notice(note, (*pick, ("OK", partial(session.dismiss, note))))
    if view.winner and view.moves:
        again = ("Done", doors.go_back) if session.is_recording else ("Rematch", table.rematch)
        yield Notice("", (("Replay", doors.show_replay), again))
    elif unsure := sorted(view.outlook.unsure):
        yield Notice(
            f"The camera can’t tell what is on {unsure[0].name}.", (("Tell it", partial(doors.show_space, unsure[0])),)
        )
    if view.threats:
        yield Notice(_hint(view))
    for advice in view.outlook.advice:
        if not session.is_dismissed(advice):
            yield Notice(advice, (("OK", partial(session.dismiss, advice)),))


def _hint(view: TableView) -> str:
    """Teaching mode's word on the most telling threat: a win before a Sequence, and the mover's before another's."""
    threat = max(view.threats, key=lambda threat: (threat.wins, threat.colour is view.turn))
    outcome = "win the game" if threat.wins else "make a Sequence"
    return f"Teaching: a {threat.colour} chip on {threat.space.name} would {outcome}."


def _swept(session: Session, old: GameSummary, doors: Doors) -> Notice:
    kept = " The last game is kept in the history." if old.id is not None else ""
    buttons = ("New players", doors.show_setup), ("Play again", partial(session.table.dismiss, old))
    return Notice(f"The board is clear, and ready for a new game.{kept}", buttons)
