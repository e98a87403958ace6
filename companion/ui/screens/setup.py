"""Before the game: how many play, the teams, the seats, the names, and what to deal."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Self

from kivy.uix.widget import Widget

from companion.game import DEALER_CUT, HAND_SIZES, CannotSeat, Colour, Setup, setups_for
from companion.table import MAX_NAME, Settings
from companion.ui import icons, theme
from companion.ui.screens.base import Page
from companion.ui.session import Session
from companion.ui.sheets.preferences import first_game_toggle
from companion.ui.widgets.boxes import Box, Scroll, column, grid, panel, row, sized, spacer
from companion.ui.widgets.buttons import TextButton, large, options
from companion.ui.widgets.drawings import ChipIcon, Seating
from companion.ui.widgets.text import Entry, Line, Text, heading

_COUNTS = range(min(HAND_SIZES), max(HAND_SIZES) + 1)


class SetupScreen(Page):
    """Starts from the table's present settings, and gives the new ones to `on_done`, which may raise Refused."""

    def __init__(self, session: Session, title: str, label: str, on_done: Callable[[Settings], object]) -> None:
        super().__init__(session)
        self._title, self._label, self._on_done = title, label, on_done
        view = session.view
        self._colours = view.settings.colours or (view.sides if len(view.sides) > 1 else tuple(Colour)[:2])
        self._players = view.settings.players or len(self._colours)
        self._names = dict(enumerate(view.settings.names))
        self._dealer = view.settings.dealer

    @classmethod
    def for_this_game(cls, session: Session) -> Self:
        def apply(settings: Settings) -> None:
            session.table.configure(session.table_settings(settings))
            session.shell.pop()

        return cls(session, "Players", "Done", apply)

    def build(self) -> Iterator[Widget]:
        self._form, self._summary = Scroll(), column()
        self._fill()
        yield self.header(self._title)
        if self.shell.landscape:
            yield self.split(self._form, sized(self._summary, width=410))
        else:
            yield self.split(self._form, sized(self._summary, height=400))

    def _fill(self) -> None:
        counts = options(((str(count), count) for count in _COUNTS), self._players, self._choose_players)
        form: list[Widget] = [heading("How many are playing?"), grid(counts, 6)]
        try:
            setups = setups_for(self._players)
        except CannotSeat as answer:
            self._summary.hold([panel(spacer(), Text(str(answer), theme.HEADING, centred=True), spacer(), snug=False)])
        else:
            setup = next((each for each in setups if each.sides == len(self._colours)), setups[0])
            if setup.sides != len(self._colours):
                self._colours = setup.colours
            form += self._choices(setups, setup)
            self._summary.hold(self._facts(setup))
        self._form.list.hold(form)

    def _choices(self, setups: tuple[Setup, ...], setup: Setup) -> Iterator[Widget]:
        if setup.team_size > 1:
            yield heading("Teams")
            yield row(
                *options(((each.description, each) for each in setups), setup, lambda it: self._choose(it.colours))
            )
        if setup.sides == 2:
            pairs = ((f"{one.capitalize()} & {other}", (one, other)) for one, other in combinations(Colour, 2))
            yield heading("Colours")
            yield row(*options(pairs, self._colours, self._choose))
        yield heading("Names and the dealer, if you like")
        for seat in range(setup.players):
            name = Entry(
                self._names.get(seat, ""), f"Seat {seat + 1}", MAX_NAME, partial(self._names.__setitem__, seat)
            )
            look = theme.PRIMARY if seat == self._dealer else theme.PLAIN
            deals = TextButton("Dealer", partial(self._choose_dealer, seat), look=look)
            yield row(ChipIcon(self._colours[seat % setup.sides], 40), name.framed(), sized(deals, width=92))
        yield first_game_toggle(self.session)

    def _facts(self, setup: Setup) -> Iterator[Widget]:
        def figure(number: int, what: str) -> Box:
            digits = sized(Line(str(number), theme.HERO - 8, theme.GOLD, bold=True, centred=True), width=32)
            return row(digits, Line(what, theme.SMALL, bold=True), gap=6, padding=(10, 4), fill=theme.PANEL)

        seats = [(self._colours[seat % setup.sides], str(seat + 1)) for seat in range(setup.players)]
        yield column(
            Seating(seats), Text(DEALER_CUT, theme.SMALL, theme.MIST, centred=True), padding=12, fill=theme.PANEL
        )
        to_win = "Sequence to win" if setup.target == 1 else "Sequences to win"
        yield row(figure(setup.cards_each, "cards each"), figure(setup.target, to_win))
        yield large(TextButton(self._label, partial(self.session.attempt, self._finish), icons.CHECK, theme.PRIMARY))

    def _choose_players(self, players: int) -> None:
        self._players = players
        self._fill()

    def _choose(self, colours: tuple[Colour, ...]) -> None:
        self._colours = colours
        self._fill()

    def _choose_dealer(self, seat: int) -> None:
        self._dealer = None if seat == self._dealer else seat
        self._fill()

    def _finish(self) -> None:
        seats = range(self._players)
        names = tuple(self._names.get(seat, "") for seat in seats)
        dealer = self._dealer if self._dealer in seats else None
        self._on_done(Settings(players=self._players, colours=self._colours, names=names, dealer=dealer))
