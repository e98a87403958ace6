"""The rulebook: its contents, and a page for each rule with its diagram."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby

from companion.answers import Rule, rulebook
from companion.presenter import boards
from companion.presenter.blocks import Block, Buttons, Screen, Text, blocks, button, row
from companion.presenter.page import Page, PageContext

#: Takes a question that was tapped on a rule's page.
Asker = Callable[[str], object]


class RulebookPage(Page):
    def __init__(self, presenter: PageContext, ask: Asker | None = None) -> None:
        super().__init__(presenter)
        self._ask = ask

    def screen(self) -> Screen:
        start = button("Read from the start", partial(self._open, rulebook()[0]), icon="book", style="primary")
        return Screen("rulebook", "Rulebook", body=tuple(self._chapters()), foot=(row(start),))

    def _chapters(self) -> Iterator[Block]:
        for chapter, rules in groupby(rulebook(), key=lambda rule: rule.chapter):
            yield Text(chapter, "label")
            yield Buttons(tuple(button(rule.title, partial(self._open, rule), style="link") for rule in rules), 2)

    def _open(self, rule: Rule) -> None:
        self.presenter.open(RulePage(self.presenter, rule, self._ask))


class RulePage(Page):
    def __init__(self, presenter: PageContext, rule: Rule, ask: Asker | None = None) -> None:
        super().__init__(presenter)
        self._rule, self._ask = rule, ask

    def screen(self) -> Screen:
        rule, rules, ask = self._rule, rulebook(), self._ask
        place, diagram = rules.index(rule), rule.diagram
        questions = (
            tuple(button(it, partial(ask, it), icon="ask", style="link") for it in rule.questions) if ask else ()
        )
        previous = button("Previous", partial(self._turn, rules[place - 1]) if place else None)
        if place + 1 < len(rules):
            onward = button("Next", partial(self._turn, rules[place + 1]), style="primary")
        else:
            onward = button("Done", self.close, style="primary")
        return Screen(
            f"rule {rule.topic}",
            rule.title,
            stage=boards.of_diagram(diagram) if diagram else None,
            head=(Text(f"{rule.chapter} · {place + 1} of {len(rules)}", "label"),),
            body=blocks(
                Text(diagram.caption, "small", "quiet") if diagram else None,
                Text(rule.text, "lead"),
                Buttons(questions, 1) if questions else None,
            ),
            foot=(row(previous, onward),),
            layout="column",
        )

    def _turn(self, rule: Rule) -> None:
        self._rule = rule
