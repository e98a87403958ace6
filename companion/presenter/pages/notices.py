"""What needs the table's attention, with the buttons that deal with it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from companion.answers import rule_for_warning
from companion.game import caveats
from companion.presenter import differences, words
from companion.presenter.blocks import Button, Notice, button
from companion.presenter.commentary import teaching
from companion.presenter.lineup import for_a_rematch
from companion.presenter.page import PageContext
from companion.presenter.pages.aiming import ASKING, AimingPage, camera_trouble, no_camera, welcome
from companion.presenter.pages.dealer import DealerPage, set_dealer
from companion.presenter.pages.fives import FivesPage
from companion.presenter.pages.players import PlayersPage
from companion.presenter.pages.rules import RulePage
from companion.presenter.pages.space import SpacePage, difference_notice, give_command
from companion.table import CameraState, Cause, Doubt, Foul, TableView

#: The people, and the characters of all their names, whose buttons fit under a phone's board. More get a screen.
MOST_DEALERS, LONGEST_DEALERS = 6, 48


def notices(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    """The most pressing first. A phone is told only what puts the score in doubt, and can do nothing about it."""
    doubts = [
        *_camera(presenter, view),
        *([_doubt(presenter, view.doubt)] if view.doubt else []),
        *(_foul(presenter, foul) for foul in reversed(view.warnings)),
        *_differences(presenter, view),
        *_unreadable(presenter, view),
    ]
    if not presenter.in_charge:
        yield from (replace(each, buttons=tuple(it for it in each.buttons if it.icon == "book")) for each in doubts)
        return
    yield from doubts
    yield from _notes(presenter, view)
    if not (view.moves or view.winner or view.camera_status.recorded):
        yield from _before_the_game(presenter, view)
    if (view.moves or view.turn or view.started) and (lesson := teaching(view)):
        yield Notice(text=lesson)
    if view.threats:
        yield Notice(text=_hint(view))
    yield from _remarks(presenter, view)


def _doubt(presenter: PageContext, doubt: Doubt) -> Notice:
    settle = presenter.table.settle_doubt
    answers = (button(it, partial(settle, yes=it == "Yes"), f"{it} {doubt.message}") for it in ("Yes", "No"))
    return Notice(text=doubt.message, tone="caution", buttons=tuple(answers))


def _foul(presenter: PageContext, foul: Foul) -> Notice:
    table, rule, buttons = presenter.table, rule_for_warning(foul.code), []
    if foul.can_take_back:
        buttons.append(button("It was a take-back", partial(table.take_back, foul.space), f"take back {foul.space}"))
    if foul.can_join:
        join = partial(give_command, presenter, table.correct, foul.space, foul.colour)
        buttons.append(button(f"{foul.colour.capitalize()} is playing", join, f"join {foul.space}"))
    if rule:
        show = partial(presenter.open, RulePage(presenter, rule))
        buttons.append(button("The rule", show, f"rule {foul.space}", icon="book"))
    buttons.append(button("Dismiss", partial(table.dismiss, foul), f"dismiss {foul.space}"))
    return Notice(text=foul.message, tone="urgent", buttons=tuple(buttons))


def _camera(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    status, host = view.camera_status, presenter.host
    advice = status.advice[0] if status.advice else ""
    aim = (button("Aim the camera", partial(presenter.open, AimingPage(presenter)), style="primary"),)
    if view.winner:
        return
    if host.asking_for_camera:
        yield ASKING
    elif trouble := camera_trouble(presenter, view):
        yield no_camera(presenter, trouble)
    elif status.state is CameraState.ENDED and not status.found:
        yield Notice("No Sequence board found", advice, "urgent")
    elif not status.live:
        return
    elif status.state is CameraState.SEARCHING and not advice:
        yield Notice("Looking for the board", tone="caution", buttons=aim)
    elif status.state in (CameraState.LOST, CameraState.SEARCHING):
        yield Notice("Can't see the board", advice or "Moves made meanwhile will be caught up.", "urgent", aim)
    elif status.state is CameraState.SEEING and not status.whole:
        text = f"{advice} You can tap in any move on a “?”.".strip()
        yield Notice("Can't see the whole board", text, "caution", aim)


def _differences(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    """One at a time, the weightiest first. The board marks them all."""
    if misplaced := [each for each in view.differs if each.misplaced]:
        yield Notice("Put the chips in their places", differences.where_they_belong(misplaced), "caution")
    elif unexplained := [each for each in view.differs if not each.foul]:
        yield difference_notice(presenter, differences.weightiest(unexplained))


def _unreadable(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    """Spaces outside the picture have the camera's own notice. After the win, only a missing move matters."""
    status = view.camera_status
    causes = {space: it for space, it in status.unreadable.items() if status.whole or it is not Cause.OUT_OF_VIEW}
    if causes and not view.clearing and (view.missed or not view.winner):
        missed = f"{differences.missed(view.missed)} " if view.missed else ""
        tell = button("Say what is there", partial(presenter.open, SpacePage(presenter, min(causes))))
        yield Notice(text=missed + differences.unreadable(causes), tone="caution", buttons=(tell,))


def _notes(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    for note in view.notes:
        buttons = [_ok(note, partial(presenter.table.dismiss, note))]
        if view.open_runs and note in caveats(view.game):
            buttons.insert(0, button("Pick five", partial(presenter.open, FivesPage(presenter)), f"pick {note}"))
        yield Notice(text=note, buttons=tuple(buttons))


def _before_the_game(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    """The dealer and whoever sits out share a notice, since the scoreboard shows only one."""
    settings, table = view.settings, presenter.table
    players = button("Players", lambda: presenter.open(PlayersPage.for_this_game(presenter)), icon="people")
    out = f"{words.sitting_out(settings)} sits this game out. " if settings.sitting_out else ""
    # A board that is swept clear starts a game with the same seats.
    due = for_a_rematch(settings, view.history)
    turn_out = f"It is {words.team(due.sitting_out) or 'the unnamed player'}'s turn out"
    rotate = button(turn_out, partial(table.configure, due)) if out else None
    seats = (rotate, players) if rotate and view.swept and due.sitting_out != settings.sitting_out else (players,)
    if settings.players is None:
        yield welcome(presenter, view, *seats) or Notice(text="Just play, or first say who is playing.", buttons=seats)
    elif settings.dealer is not None and not view.chips:
        wrong = button("Someone else dealt", partial(set_dealer, table, None))
        yield Notice(text=f"{out}{view.players[settings.dealer].label} dealt.", buttons=(wrong, *seats[:-1]))
    elif not view.chips:
        tally = ", ".join(f"{side} {wins}" for side, wins in view.tally.items())
        tonight = f" Wins tonight: {tally}." if any(view.tally.values()) else ""
        text = f"{out}Deal {view.players[0].cards} cards each.{tonight}"
        yield Notice("Who dealt?", text, buttons=(*_dealers(presenter, view), *seats))
    elif out:
        yield Notice(text=out.strip(), buttons=seats)
    if view.swept:
        text = f"The board is clear. Last game: {words.result_line(view.swept)}."
        yield Notice(text=text, buttons=(_ok(text, partial(table.dismiss, view.swept)),))


def _dealers(presenter: PageContext, view: TableView) -> list[Button]:
    players = view.players
    crowded = len(players) > MOST_DEALERS or sum(len(it.label) for it in players) > LONGEST_DEALERS
    if crowded or presenter.preferences.scoreboard:
        return [button("Pick the dealer", partial(presenter.open, DealerPage(presenter)), style="primary")]
    pick = partial(set_dealer, presenter.table)
    return [button(it.label, partial(pick, it.seat), f"dealer {it.seat}", chip=it.colour) for it in players]


def _hint(view: TableView) -> str:
    """Teaching mode's word on the most telling threat: a win before a Sequence, and the mover's before another's."""
    threat = max(view.threats, key=lambda threat: (threat.wins, threat.colour is view.turn))
    outcome = "win the game" if threat.wins else "make a Sequence"
    return f"Teaching: a {threat.colour} chip on {threat.space.name} would {outcome}."


def _remarks(presenter: PageContext, view: TableView) -> Iterator[Notice]:
    """What this device has to say, until each has been read."""
    status = view.camera_status
    advice = status.further_advice if status.state is CameraState.SEEING and status.whole and not view.winner else ()
    videos = presenter.host.videos
    sentences = (presenter.preferences_file.trouble, videos.trouble if videos else None, *status.remarks, *advice)
    for notice in (*presenter.host.notices(), *(Notice(text=text) for text in sentences if text)):
        if notice.text not in presenter.dismissed:
            read = partial(presenter.dismissed.add, notice.text)
            yield replace(notice, buttons=notice.buttons or (_ok(notice.text, read),))


def _ok(text: str, do: Callable[[], object]) -> Button:
    return button("OK", do, f"OK {text}")
