"""One person's or team's record, and putting a name right."""

from collections.abc import Iterator
from concurrent.futures import Future
from functools import partial

from companion.game import counted
from companion.presenter import words
from companion.presenter.blocks import Block, Buttons, Field, Figures, Screen, Text, blocks, button, row
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.confirm import ConfirmPage
from companion.presenter.pages.game_list import GameListPage
from companion.table import MAX_NAME, Feats, History, Refused, Standing, person


def form_line(history: History, standing: Standing) -> str:
    if not standing.played:
        return "No finished game yet"
    share = round(100 * standing.wins / standing.played)
    partner = history.best_partner(*standing.names) if len(standing.names) == 1 else None
    parts = (
        f"{counted(standing.wins, 'win')} in {counted(standing.played, 'game')} ({share}%)",
        f"won the last {standing.streak}" if standing.streak > 1 else "",
        f"best partner {partner.names[0]}" if partner else "",
    )
    return " · ".join(filter(None, parts))


def _form(history: History, names: tuple[str, ...]) -> Text:
    standings = history.player_standings if len(names) == 1 else history.team_standings
    return Text(form_line(history, next((it for it in standings if it.names == names), Standing(names, 0, 0))), "lead")


def _rivals(history: History, names: tuple[str, ...]) -> Figures | None:
    rows = tuple(
        (words.team(it.names), *map(str, (it.played, it.wins, it.losses))) for it in history.head_to_head(names)
    )
    return Figures(("Against", "Games", "Won", "Lost"), rows) if rows else None


def _may_be(history: History, name: str, other: str) -> bool:
    try:
        history.everybody.merged(name, other)
    except Refused:
        return False
    return True


class TeamPage(Page):
    def __init__(self, presenter: PageContext, names: tuple[str, ...]) -> None:
        super().__init__(presenter)
        self._names = names

    def screen(self) -> Screen:
        history, names = self.view.history, self._names
        body = blocks(Text(words.team(names), "title"), _form(history, names), _rivals(history, names))
        return Screen("team", "Team", body=body)


class PersonPage(GameListPage):
    _feats: Feats | None

    def __init__(self, presenter: PageContext, name: str) -> None:
        super().__init__(presenter)
        self._renaming = False
        self._show(name)

    def screen(self) -> Screen:
        history, name = self.view.history, self._name
        if self._renaming:
            return Screen(f"rename {name}", name, body=tuple(self._naming(history)))
        games = history.games_of(name)
        listed = (Text("Games", "label"), *self.game_list(games)) if games else ()
        body = blocks(_form(history, (name,)), *self._counts(), _rivals(history, (name,)), *listed)
        rename = button("Rename or forget", partial(self._set_renaming, True), icon="people")
        return Screen(f"person {name} {self.skipped}", name, body=body, foot=(row(rename),))

    def go_back(self) -> None:
        if self._renaming:
            self._set_renaming(False)
        else:
            self.close()

    def _show(self, name: str) -> None:
        def counted_up(feats: Feats) -> None:
            self._feats = feats

        self._name, self._renaming = name, False
        self._feats = None
        self.presenter.when_done(self.table.archive.feats(name), counted_up)

    def _set_renaming(self, on: bool) -> None:
        self._renaming = on

    def _counts(self) -> Iterator[Block]:
        if (feats := self._feats) is None:
            yield Text("Counting Sequences, blocks and Jacks…", tone="quiet")
            return
        counts = {"Sequences made": feats.sequences, "Sequences blocked": feats.blocks, "One-eyed Jacks": feats.jacks}
        yield Figures(("In all games", ""), tuple((label, str(count)) for label, count in counts.items()))
        if feats.unknown:
            games = counted(feats.unknown, "game")
            yield Text(f"This leaves out {games} in which the app didn't know who dealt.", "small", "quiet")

    def _naming(self, history: History) -> Iterator[Block]:
        name = self._name
        yield Text("Rename", "label")
        yield Field("New name", "Rename", MAX_NAME, name, key="new name", do=self._rename)
        if others := sorted((other for other in history.people if _may_be(history, name, other)), key=str.casefold):
            yield Text(f"Is {name} the same person as one of these?", "label")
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
            question = f"{earlier}Every game of {old}'s becomes {other}'s. You can't undo this without a backup."
            self.presenter.open(
                ConfirmPage(self.presenter, "Merge", question, lambda: self._become(archive.merge(old, other), other))
            )
        else:
            self._become(archive.rename(old, new), new)

    def _become(self, change: Future[None], name: str) -> None:
        self.presenter.when_done(change, lambda _: self._show(name))

    def _forget(self) -> None:
        self.presenter.when_done(self.table.archive.forget(self._name), lambda _: self.close())
