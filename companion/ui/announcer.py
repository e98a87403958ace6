"""Which of the table's events are spoken, and which are celebrated."""

from collections.abc import Callable

from companion import device
from companion.game import Colour
from companion.table import Event, Placed, Removed, SequenceMade, TableView, Warned, Won
from companion.ui.settings import Settings
from companion.ui.shell import Shell
from companion.ui.widgets.celebration import Celebration
from companion.ui.words import score_line, win_line


class Announcer:
    def __init__(self, shell: Shell, settings: Callable[[], Settings]) -> None:
        self._shell, self._settings = shell, settings
        self._voice = device.Voice()
        self.celebration: Celebration | None = None
        self._sequences = 0
        #: Off while a source is run flat out for a screenshot.
        self.enabled = True

    @property
    def has_voice(self) -> bool:
        return self._voice.available

    def say(self, text: str) -> None:
        if self.enabled and not self._settings().muted:
            self._voice.say(text)

    def hush(self) -> None:
        self._voice.stop()

    def announce(self, event: Event, view: TableView) -> None:
        match event:
            # What was on the board before the first move is no news.
            case SequenceMade() if view.moves:
                colour = event.sequence.colour
                self.say(event.sentence)
                self._celebrate(colour, "Sequence!", f"{colour.capitalize()} has {score_line(view, colour)}.")
            case Won() if view.moves:
                self.say(event.sentence)
                self._celebrate(event.colour, win_line(view, event.colour), "Well played, everyone.", event.sentence)
            case Warned():
                self.say(event.sentence)
            case Placed() | Removed() if self._settings().speak_moves:
                self.say(event.sentence)

    def follow(self, view: TableView) -> None:
        """Stops cheering for a Sequence or a win that has been undone."""
        if len(view.sequences) < self._sequences and self.celebration and self.celebration.parent:
            self.celebration.end()
            self.hush()
        self._sequences = len(view.sequences)

    def _celebrate(self, colour: Colour, title: str, detail: str, instead: str | None = None) -> None:
        if self.celebration:
            self.celebration.end()
        if self.enabled:
            self.celebration = Celebration(colour, title, detail, instead)
            self._shell.add_widget(self.celebration)
