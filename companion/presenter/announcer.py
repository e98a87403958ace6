"""Which of a table's events are spoken, and which fill the screen."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import Place, counted
from companion.presenter import boards, words
from companion.presenter.chimes import chime_for
from companion.presenter.cues import Cue, Flash, Hush, Say, Toast
from companion.presenter.differences import missed, stakes
from companion.presenter.preferences import Preferences
from companion.table import (
    CameraState,
    Doubted,
    Event,
    Mishap,
    Noted,
    Penalised,
    Placed,
    Removed,
    SequenceMade,
    Swept,
    TableView,
    Warned,
    Won,
)

#: Seconds for which each fills the screen: time to look up from one's cards, and for a foul to read it too.
SEQUENCE_SECONDS, WIN_SECONDS, FOUL_SECONDS = 3.0, 5.0, 4.0


def spoken(event: Event, view: TableView) -> str | None:
    """An event in the words that are said aloud, if it is ever said."""
    match event:
        case SequenceMade(sequence=sequence):
            by = words.who(sequence.colour, event.player)
            corner = ", through a corner" if sequence.corner else ""
            if by == sequence.colour.capitalize():
                return f"Sequence for {sequence.colour}{corner}."
            return f"{by} makes a Sequence for {sequence.colour}{corner}."
        case Won():
            return words.win_line(event.colour, view.players)
        case Placed():
            return f"{words.move_line(Place(event.colour, event.space), event.player)}."
        case Removed(player=player) if player and player.name.strip():
            return f"{player.name} takes {event.colour}'s chip off {event.space.name} with a one-eyed Jack."
        case Removed() | Warned() | Noted() | Swept() | Mishap() | Doubted():
            return event.sentence
    return None


def flash_for(event: Event, view: TableView) -> Flash | None:
    board = boards.of_game(view.game, view.camera_status.quarter_turns)
    match event:
        case SequenceMade(sequence=sequence):
            side = sequence.colour
            title = f"Sequence for {words.who(side, event.player) if event.player and event.player.name else side}!"
            text = f"{side.capitalize()} has {view.score.get(side, 0)} of {view.target}."
            return Flash(title, text, side, SEQUENCE_SECONDS, boards.pointing_at(board, sequence.spaces))
        case Won(colour=side):
            text = f"{counted(view.score.get(side, 0), 'Sequence')} for {side}. Well played, everyone."
            lit = boards.pointing_at(board, (at for it in view.sequences if it.colour is side for at in it.spaces))
            return Flash(words.win_line(side, view.players), text, side, WIN_SECONDS, lit, festive=True)
        case Warned(foul=foul):
            lit = replace(boards.pointing_at(board, [foul.space]), flagged=frozenset([foul.space]))
            return Flash(foul.what, foul.remedy, "urgent", FOUL_SECONDS, lit)
    return None


class Announcer:
    def __init__(self, view: TableView) -> None:
        self._before = view

    def of_event(self, event: Event, view: TableView, preferences: Preferences) -> Iterator[Cue]:
        if not _still_news(event, view):
            return
        if chime := chime_for(event, view):
            yield chime
        if isinstance(event, Placed | Removed) and not preferences.speak_moves:
            return
        if text := spoken(event, view):
            yield Say(text)
        if flash := flash_for(event, view):
            yield flash
        if isinstance(event, Penalised | Mishap):
            yield Toast(event.sentence)

    def of_change(self, view: TableView) -> Iterator[Cue]:
        """What has no event. The screen may face away, so whatever puts the score in doubt is said aloud."""
        before, self._before = self._before, view
        if view is before:
            return
        if len(view.sequences) < len(before.sequences):
            yield Hush()
        if view.camera_status.live and (before.camera_status.state, view.camera_status.state) == (
            CameraState.SEEING,
            CameraState.LOST,
        ):
            yield Say("I can't see the board.")
        if view.missed and view.camera_status.unreadable and not (before.missed and before.camera_status.unreadable):
            yield Say(f"{missed(view.missed)} Please check the screen.")
        for difference in view.differs:
            if difference not in before.differs and not difference.foul and (text := stakes(difference)):
                yield Say(f"Please check {difference.space.name}. {text}")


def _still_news(event: Event, view: TableView) -> bool:
    """What lay on the board before the first move is none, and nor is what has been undone since."""
    match event:
        case SequenceMade():
            return bool(view.moves and view.score.get(event.sequence.colour))
        case Won():
            return bool(view.moves) and view.winner is event.colour
    return True
