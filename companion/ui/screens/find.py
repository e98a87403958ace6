"""Finding a card on the board. Hands are secret, so a look-up is silent, clears itself and is kept nowhere."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.answers import find_card
from companion.game import RANKS, Card, Suit
from companion.ui import theme
from companion.ui.scene import Scene
from companion.ui.screens.lookup import LookupPage
from companion.ui.session import Session
from companion.ui.widgets.board import Board
from companion.ui.widgets.boxes import Scroll, column, grid, row
from companion.ui.widgets.buttons import TextButton, options
from companion.ui.widgets.text import Text


class FindScreen(LookupPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._suit: Suit | None = None
        self._rank: str | None = None
        self._showing_dead = False

    def build(self) -> Iterator[Widget]:
        self.board, self._keys, self._answer = Board(Scene()), column(snug=True), Scroll()
        self._lay_keys()
        rest = column(self._keys, column(self._answer, padding=12, fill=theme.PANEL))
        yield self.beside(self.board, self.header("Find a card"), rest, height=330)

    def refresh(self) -> None:
        view = self.session.view
        if self._suit and self._rank:
            answer = find_card(Card(self._rank, self._suit), view.game)
            text, spaces = answer.text, answer.spaces
        elif self._showing_dead:
            dead = view.game.dead_cards
            text = (
                "Both spaces are covered:  " + "  ".join(card.symbol for card in dead) if dead else "No card is dead."
            )
            spaces = tuple(space for card in dead for space in card.spaces)
        else:
            text, spaces = "Tap a suit, and a number or letter. Nothing is spoken or kept, and it clears itself.", ()
        self.board.show(Scene.of_table(view).pointing_at(spaces))
        self._answer.hold([Text(text)])

    def forget(self) -> None:
        self._pick(None, None)

    def _lay_keys(self) -> None:
        suits = options(((suit.symbol, suit) for suit in Suit), self._suit, lambda suit: self._pick(suit, self._rank))
        for button, suit in zip(suits, Suit, strict=True):
            button.type_size = theme.TITLE
            if suit is not self._suit:
                button.look = theme.RED_SUIT if suit.is_red else theme.BLACK_SUIT
        ranks = options(((rank, rank) for rank in RANKS), self._rank, partial(self._pick, self._suit))
        dead = TextButton("Dead cards", self._show_dead, look=theme.PRIMARY if self._showing_dead else theme.PLAIN)
        across = 5 if self.shell.landscape else 7
        last = len(ranks) // across * across
        dead.size_hint_x = across - (len(ranks) - last) + (across - 5) / 2
        self._keys.hold([row(*suits), grid(ranks[:last], across), row(*ranks[last:], dead)])

    def _pick(self, suit: Suit | None, rank: str | None, *, dead: bool = False) -> None:
        self._suit, self._rank, self._showing_dead = suit, rank, dead
        self.holds_secret(bool(suit or rank))
        self._lay_keys()
        self.refresh()

    def _show_dead(self) -> None:
        self._pick(None, None, dead=not self._showing_dead)
