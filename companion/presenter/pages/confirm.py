"""Asking before something that is hard to take back."""

from collections.abc import Callable

from companion.presenter.blocks import Screen, Text, button, row
from companion.presenter.page import Page, PageContext


class ConfirmPage(Page):
    """`label` is both the title and the button that says yes."""

    def __init__(self, presenter: PageContext, label: str, question: str, do: Callable[[], object]) -> None:
        super().__init__(presenter)
        self._label, self._question, self._do = label, question, do

    def screen(self) -> Screen:
        # A key of its own, so that the second half of a double tap on the button that led here is no answer.
        answers = row(button("Cancel", self.close), button(self._label, self._agree, "confirm", style="danger"))
        return Screen("confirm", f"{self._label}?", body=(Text(self._question, "lead"), answers))

    def _agree(self) -> None:
        self.close()
        self._do()
