"""One person's or team's record against the others, and putting a name right."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from companion.game import counted
from companion.presenter import words
from companion.presenter.blocks import Block, Buttons, Field, Figures, Screen, Text, button, row
from companion.presenter.page import Page
from companion.presenter.pages.confirm import ConfirmPage
from companion.table import MAX_NAME, History, Refused, Standing, person

if TYPE_CHECKING:
    from companion.presenter.presenter import Presenter


def record_line(standing: Standing) -> str:
    if not standing.played:
        return "No finished game yet"
    return f"{counted(standing.wins, 'win')} in {counted(standing.played, 'game')}"


def _record(history: History, names: tuple[str, ...]) -> Iterator[Block]:
    standings = (*history.player_standings, *history.team_standings)
    yield Text(record_line(next((it for it in standings if it.names == names), Standing(names, 0, 0))), "lead")
    if rivals := history.head_to_head(names):
        rows = ((words.team(it.names), str(it.played), str(it.wins), str(it.losses)) for it in rivals)
        yield Figures(("Against", "Games", "Won", "Lost"), tuple(rows))


def _may_be(history: History, name: str, other: str) -> bool:
    try:
        history.everybody.merged(name, other)
    except Refused:
        return False
    return True


class TeamPage(Page):
    def __init__(self, presenter: "Presenter", names: tuple[str, ...]) -> None:
        super().__init__(presenter)
        self._names = names

    def screen(self) -> Screen:
        title = Text(words.team(self._names), "title")
        return Screen("team", "Team", body=(title, *_record(self.view.history, self._names)))


class PersonPage(Page):
    def __init__(self, presenter: "Presenter", name: str) -> None:
        super().__init__(presenter)
        self._name = name

    def screen(self) -> Screen:
        return Screen(f"person {self._name}", self._name, body=tuple(self._lines(self.view.history)))

    def _lines(self, history: History) -> Iterator[Block]:
        name = self._name
        yield from _record(history, (name,))
        yield Text("Rename", "label")
        yield Field("New name", "Rename", MAX_NAME, name, key="new name", do=self._rename)
        if others := sorted((other for other in history.people if _may_be(history, name, other)), key=str.casefold):
            yield Text("Or merge: this is the same person as", "label")
            yield Buttons(tuple(button(other, partial(self._rename, other), f"merge {other}") for other in others))
        question = f"{name} will no longer be offered as a player."
        forget = partial(self.presenter.open, ConfirmPage(self.presenter, "Forget this person", question, self._forget))
        if name in history.people:
            yield row(button("Forget this person", forget, style="link", icon="close"))

    def _rename(self, typed: str) -> None:
        history, new = self.view.history, " ".join(typed.split())
        if not new:
            raise Refused("Type a name first.")
        archive, old, other = self.table.archive, self._name, history.spelling(new)
        if history.knows(new) and person(new) != person(old):
            history.everybody.merged(old, other)  # Refuses two who were in one game.
            earlier = "" if other in history.people else f"Somebody called {other} has played here before. "
            question = f"{earlier}Every game of {old}'s becomes {other}'s. Only a history saved before can undo that."
            self.presenter.open(
                ConfirmPage(self.presenter, "Merge", question, lambda: self._become(archive.merge(old, other), other))
            )
        else:
            self._become(archive.rename(old, new), new)

    def _become(self, change: Future[None], name: str) -> None:
        def renamed(_: object) -> None:
            self._name = name

        self.presenter.when_done(change, renamed)

    def _forget(self) -> None:
        self.presenter.when_done(self.table.archive.forget(self._name), lambda _: self.close())
