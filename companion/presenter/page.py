"""One screen's behaviour, and what it may ask of the device that shows it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Protocol, TypeVar

from companion.presenter.asking import Owner
from companion.presenter.blocks import Screen
from companion.presenter.cues import Cue
from companion.presenter.host import Host
from companion.presenter.picture import Picturing
from companion.presenter.preferences import Preferences, PreferencesFile
from companion.table import Table, TableView

Result = TypeVar("Result")


class PageContext(Protocol):
    """All that a page knows of the presenter, which explains each member."""

    table: Table
    host: Host
    in_charge: bool
    clock: Callable[[], float]
    picturing: Picturing
    preferences_file: PreferencesFile
    # What this device remembers between screens.
    owner: Owner | None
    dismissed: set[str]
    lesson_step: int | None
    touched: float

    @property
    def preferences(self) -> Preferences: ...
    def prefer(self, **changes: Any) -> None: ...

    def open(self, page: "Page") -> None: ...
    def shows(self, page: "Page") -> bool: ...
    def dismiss(self, page: "Page") -> None: ...
    def return_to(self, page: "Page | None" = None) -> None: ...

    def cue(self, cue: Cue) -> None: ...
    def say(self, text: str) -> None: ...
    def listen(self) -> None: ...
    def soon(self, work: Callable[[], object]) -> None: ...
    def when_done(self, future: Future[Result], then: Callable[[Result], object] = ...) -> None: ...


class Page(ABC):
    """Holds what players have chosen on one screen so far, and describes that screen."""

    def __init__(self, presenter: PageContext) -> None:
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
