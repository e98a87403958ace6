"""The two-minute lesson, on the drawn board."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.answers import lesson
from companion.ui import theme
from companion.ui.scene import Scene
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.sheets.preferences import first_game_toggle
from companion.ui.widgets.board import Board, CardIcon
from companion.ui.widgets.boxes import Scroll, column, row
from companion.ui.widgets.buttons import TextButton
from companion.ui.widgets.text import Text, heading


class LessonScreen(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.step = 0

    def build(self) -> Iterator[Widget]:
        steps = lesson()
        step, is_last = steps[self.step], self.step == len(steps) - 1
        title = column(
            heading(f"Step {self.step + 1} of {len(steps)}"),
            Text(step.title, theme.HEADING + 2, theme.GOLD, True),
            gap=2,
            snug=True,
        )
        words = Scroll(row(title, CardIcon(step.card, 72) if step.card else None), Text(step.text, theme.BODY + 2))
        before = TextButton("Previous", partial(self._go, -1))
        before.disabled = self.step == 0
        onward = TextButton(
            "Finish" if is_last else "Next", self.go_back if is_last else partial(self._go, 1), look=theme.PRIMARY
        )
        rest = column(
            column(words, padding=theme.PADDING, fill=theme.PANEL),
            first_game_toggle(self.session) if is_last else None,
            row(before, onward),
        )
        yield self.beside(
            Board(Scene.of_diagram(step.diagram)), self.header("Learn to play", self.mute_button()), rest, height=330
        )

    def enter(self) -> None:
        self._speak()

    def leave(self) -> None:
        self.session.announcer.hush()

    def _go(self, steps: int) -> None:
        self.step += steps
        self._speak()
        self.rebuild()

    def _speak(self) -> None:
        self.session.announcer.hush()
        self.session.announcer.say(lesson()[self.step].text)
