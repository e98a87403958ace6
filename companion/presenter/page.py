"""One screen's behaviour."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from companion.presenter.blocks import Screen
from companion.table import Table, TableView

if TYPE_CHECKING:
    from companion.presenter.presenter import Presenter


class Page(ABC):
    """Holds what players have chosen on one screen so far, and describes that screen."""

    def __init__(self, presenter: "Presenter") -> None:
        self.presenter = presenter

    @property
    def table(self) -> Table:
        return self.presenter.table

    @property
    def view(self) -> TableView:
        return self.presenter.table.view()

    @abstractmethod
    def screen(self) -> Screen: ...

    def advance(self, now: float) -> float | None:
        """Follows the clock and the table before each drawing. Returns when it next needs to, on that clock."""
        return None

    def leave(self) -> None:
        """Called when the page is closed, or covered by another."""
        return None

    def go_back(self) -> None:
        """What Back does here."""
        self.close()

    def close(self) -> None:
        self.presenter.dismiss(self)
