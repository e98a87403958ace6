"""Who plays: the people, their seats and teams, who sits out and who dealt."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Self

from companion.game import DEALER_CUT, Colour, counted
from companion.presenter import words
from companion.presenter.blocks import Block, Button, Buttons, Chair, Field, Notice, Screen, Seating, Text, button, row
from companion.presenter.lineup import FEWEST, MOST, Lineup, Person
from companion.presenter.page import Page, PageContext
from companion.presenter.pages.confirm import ConfirmPage
from companion.presenter.pages.settings import first_game_toggle
from companion.table import MAX_NAME, Player, Refused, Settings

#: People offered for a tap, the latest first: two full tables. Anyone else is typed.
MOST_OFFERED = 2 * MOST
#: Characters: a full table's names, with what stands between them.
LONGEST_LINE = MOST * (MAX_NAME + len(", "))


class PlayersPage(Page):
    """`finish` takes the chosen settings, and may refuse them. `also` is a second way to finish, with its label."""

    PICK = "Tap who is playing"

    def __init__(
        self,
        presenter: PageContext,
        title: str,
        settings: Settings,
        players: Sequence[Player],
        finish: Callable[[Settings], object],
        *,
        label: str = "Done",
        under_way: bool = False,
        also: tuple[str, Callable[[Settings], object]] | None = None,
    ) -> None:
        super().__init__(presenter)
        self._title, self._label, self._finish, self._also = title, label, finish, also
        self._lineup = Lineup(settings, players, self.view.history, under_way=under_way)
        self._there_at_first = {one.name for one in self._lineup.people}
        self._under_way = under_way
        self._picked: Person | None = None

    @classmethod
    def for_this_game(cls, presenter: PageContext) -> Self:
        """After a win it is for the next game, since new teams would rewrite who won this one."""
        view = presenter.table.view()
        if view.winner:
            return cls.for_a_new_game(presenter)

        def finish(settings: Settings) -> None:
            if presenter.table.view().settings.seats != view.settings.seats:
                presenter.return_to()
                raise Refused("The players were changed on another screen meanwhile. Please look again.")
            presenter.table.configure(settings)

        return cls(presenter, "Players", view.settings, view.players, finish, under_way=bool(view.moves or view.chips))

    @classmethod
    def for_a_new_game(cls, presenter: PageContext) -> Self:
        table, view = presenter.table, presenter.table.view()
        has_chips = view.clearing or (view.chips and not view.winner)
        as_it_lies = ("Start from the board as it lies", table.new_game) if has_chips else None
        page = cls(presenter, "New game", view.settings, view.players, table.rematch, label="Start", also=as_it_lies)
        page._lineup.move_on(take_turns=bool(view.moves))
        return page

    def screen(self) -> Screen:
        lineup = self._lineup
        sides = lineup.sides
        seats = (
            Chair(
                self._label_of(person),
                sides[seat % len(sides)],
                person is lineup.dealer,
                person is self._picked,
                key=f"seat {seat}",
                do=partial(self._tap_seat, person),
            )
            for seat, person in enumerate(lineup.seated)
        )
        done = button(self._label, partial(self._leave_with, self._finish), icon="check", style="primary")
        return Screen(
            "players",
            self._title,
            stage=Seating(tuple(seats), self._facts()),
            head=(Field("Add a name", "Add", LONGEST_LINE, stays=True, key="name", do=lineup.add),),
            body=(self._about_the_seat(self._picked),)
            if self._picked in lineup.seated and self._picked
            else tuple(self._form()),
            foot=(row(self._shuffle(), done),),
            layout="column",
        )

    def go_back(self) -> None:
        """Asks before names are lost. Back also hides Android's keyboard, so it is easily pressed once too often."""
        if added := [one.name for one in self._lineup.people if one.name and one.name not in self._there_at_first]:
            question = f"To keep {counted(len(added), 'new name')}, tap Cancel and then {self._label}."
            self.presenter.open(ConfirmPage(self.presenter, "Discard the names", question, self.close))
        else:
            self.close()

    def _facts(self) -> str:
        return words.setup_line(self._lineup.setup)

    def _shuffle(self) -> Button | None:
        """Not for a game under way, whose moves it would hand to other people."""
        if self._under_way:
            return None
        return button("Mix seats", partial(self._lineup.shuffle, random.Random()), icon="shuffle")

    def _form(self) -> Iterator[Block]:
        lineup = self._lineup
        if out := lineup.out:
            unnamed = sum(not one.name for one in lineup.people)
            turns = "Someone else sits out next time." if unnamed < 2 else "Add names to be told whose turn it is."
            why = f"{len(lineup.people)} people can't make equal teams. {turns} Tap a seat to pick someone else."
            yield Notice(f"{out.name or 'One'} sits out", why, "caution")
        if len(lineup.setups) > 1:
            yield row(*(self._sides(each.description, each.colours, each == lineup.setup) for each in lineup.setups))
        yield from self._remembered()
        yield Text("Tap a seat to swap it, to take someone out, or to say who dealt.", "small", "quiet")
        yield Text("How many are here?", "label")
        counts = range(FEWEST, MOST + 1)
        yield Buttons(
            tuple(button(str(n), partial(lineup.resize, n), selected=n == len(lineup.people)) for n in counts), 6
        )
        if lineup.setup.sides == 2:
            yield Text("Colours", "label")
            pairs = combinations(Colour, 2)
            yield row(*(self._sides(f"{a.capitalize()} & {b}", (a, b), {a, b} == set(lineup.sides)) for a, b in pairs))
        if lineup.setup.team_size > 1:
            yield first_game_toggle(self.presenter)
        yield Text(DEALER_CUT, "small", "quiet")
        if self._also:
            yield row(button(self._also[0], partial(self._leave_with, self._also[1]), style="link"))

    def _remembered(self) -> Iterator[Block]:
        if known := self.view.history.people[:MOST_OFFERED]:
            yield Text(self.PICK, "label")
            yield Buttons(tuple(map(self._known, sorted(known, key=str.casefold))))

    def _about_the_seat(self, person: Person) -> Notice:
        buttons = (
            *self._roles(person),
            button("Not playing", partial(self._lineup.remove, person)),
            button("Cancel", partial(self._tap_seat, person)),
        )
        return Notice(self._label_of(person), "Tap another seat to swap with it.", buttons=buttons)

    def _roles(self, person: Person) -> Iterator[Button]:
        yield button("Not the dealer" if person is self._lineup.dealer else "Dealer", partial(self._deal, person))
        if self._lineup.out:
            yield button("Sits out", partial(self._sit_out, person))

    def _known(self, name: str) -> Button:
        lineup = self._lineup
        person = lineup.find(name)
        toggle = partial(lineup.remove, person) if person else partial(lineup.add, name)
        return button(name, toggle, f"person {name}", selected=person is not None)

    def _sides(self, label: str, colours: tuple[Colour, ...], selected: bool) -> Button:
        def choose() -> None:
            if not selected:
                self._lineup.colours = colours

        return button(label, choose, selected=selected)

    def _label_of(self, person: Person) -> str:
        return person.name or f"Seat {self._lineup.seated.index(person) + 1}"

    def _tap_seat(self, person: Person) -> None:
        picked, self._picked = self._picked, None
        if picked is None or picked not in self._lineup.seated:
            self._picked = person
        else:
            self._lineup.swap(picked, person)

    def _sit_out(self, person: Person) -> None:
        self._lineup.sit_out(person)
        self._picked = None

    def _deal(self, person: Person) -> None:
        self._lineup.dealer = None if person is self._lineup.dealer else person
        self._picked = None

    def _leave_with(self, finish: Callable[[Settings], object]) -> None:
        finish(self._lineup.settings(self.view.settings))
        self.close()
