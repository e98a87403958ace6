"""The rulebook: its contents, and a page for each rule with its diagram."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from kivy.uix.widget import Widget

from companion.answers import Diagram, Rule, rulebook
from companion.ui import icons, theme
from companion.ui.scene import Scene
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import Scroll, column, grid, panel, row
from companion.ui.widgets.buttons import TextButton, link
from companion.ui.widgets.text import Text, heading

#: Takes a question that was tapped on a rule's page.
Asker = Callable[[str], object]


class RulebookScreen(Page):
    def __init__(self, session: Session, ask: Asker | None = None) -> None:
        super().__init__(session)
        self._ask = ask
        self._scrolled = 1.0

    def build(self) -> Iterator[Widget]:
        self._contents = Scroll(*self._chapters())
        self._contents.scroll_y = self._scrolled
        yield self.header("Rulebook")
        yield self._contents

    def leave(self) -> None:
        self._scrolled = self._contents.scroll_y

    def _chapters(self) -> Iterator[Widget]:
        for chapter, rules in groupby(rulebook(), key=lambda rule: rule.chapter):
            yield heading(chapter)
            yield grid(
                (link(rule.title, partial(self._open, rule)) for rule in rules), 3 if self.shell.landscape else 2
            )

    def _open(self, rule: Rule) -> None:
        self.shell.push(RuleScreen(self.session, rule, self._ask))


class RuleScreen(Page):
    def __init__(self, session: Session, rule: Rule, ask: Asker | None = None) -> None:
        super().__init__(session)
        self.rule, self._ask = rule, ask

    def build(self) -> Iterator[Widget]:
        rule = self.rule
        yield self.header(rule.title)
        questions = (
            [link(question, partial(self._ask, question), icons.ASK) for question in rule.questions]
            if self._ask
            else []
        )
        words = Scroll(panel(heading(rule.chapter), Text(rule.text, theme.HEADING - 2)), *questions)
        yield self.split(words, _figure(rule.diagram)) if rule.diagram else words
        yield row(TextButton("Previous", partial(self._turn, -1)), TextButton("Next", partial(self._turn, 1)))

    def _turn(self, pages: int) -> None:
        rules = rulebook()
        self.rule = rules[(rules.index(self.rule) + pages) % len(rules)]
        self.rebuild()


def _figure(diagram: Diagram) -> Widget:
    rows, columns = range(diagram.first.row, diagram.last.row + 1), range(diagram.first.column, diagram.last.column + 1)
    board = Board(Scene.of_diagram(diagram), rows=rows, columns=columns)
    return column(board, Text(diagram.caption, theme.SMALL + 1, centred=True), padding=12, fill=theme.PANEL)
