"""Finding a card on the board. Hands are secret, so a look-up is silent, clears itself and is kept nowhere."""

from functools import partial

from companion.answers import find_card
from companion.game import RANKS, Card, Space, Suit
from companion.presenter import boards
from companion.presenter.blocks import Buttons, Screen, Text, button, row
from companion.presenter.pages.lookup import LookupPage


class FindPage(LookupPage):
    _suit: Suit | None = None
    _rank: str | None = None
    _dead = False

    def screen(self) -> Screen:
        text, spaces = self._finding()
        suits = (button(it.symbol, partial(self._pick, it, self._rank), selected=it is self._suit) for it in Suit)
        ranks = (button(it, partial(self._pick, self._suit, it), selected=it == self._rank) for it in RANKS)
        dead = button("Dead cards", partial(self._pick, None, None, dead=not self._dead), selected=self._dead)
        return Screen(
            "find",
            "Find a card",
            stage=boards.pointing_at(boards.of_table(self.view), spaces),
            body=(text, *(self.caveats(spaces) if spaces or self._dead else ())),
            foot=(row(*suits, dead), Buttons(tuple(ranks), 7)),
            layout="column",
        )

    def forget(self) -> None:
        self._suit = self._rank = None

    def _finding(self) -> tuple[Text, tuple[Space, ...]]:
        game = self.view.game
        if self._suit and self._rank:
            found = find_card(Card(self._rank, self._suit), game)
            return Text(found.text, "lead"), found.spaces
        if self._dead:
            cards = game.dead_cards
            text = f"Both spaces are covered: {' '.join(it.symbol for it in cards)}" if cards else "No card is dead."
            return Text(text, "lead"), tuple(space for card in cards for space in card.spaces)
        return Text("Tap a suit, and a number or letter. Nothing is spoken or kept.", tone="quiet"), ()

    def _pick(self, suit: Suit | None, rank: str | None, *, dead: bool = False) -> None:
        self._suit, self._rank, self._dead = suit, rank, dead
        self.holds_secret(bool(suit or rank))
