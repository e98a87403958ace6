"""What the screens that look something up in mid-game have in common."""

import math
from abc import abstractmethod
from collections.abc import Collection

from companion.game import Space
from companion.presenter import asking, differences
from companion.presenter.blocks import Text
from companion.presenter.page import Page

#: Seconds without a tap after which the asker has gone back to their cards: time to type a long question.
IDLE = 90.0


class LookupPage(Page):
    """Forgets its secret soon. On the table's screen it gives way to the game, whose score and warnings it hides."""

    _secret_until = math.inf

    @abstractmethod
    def forget(self) -> None:
        """Clears whatever could tell a card in someone's hand."""

    def holds_secret(self, secret: bool) -> None:
        self._secret_until = self.presenter.clock() + asking.PRIVATE_SECONDS if secret else math.inf

    def caveats(self, spaces: Collection[Space]) -> list[Text]:
        """Goes with what is read off the game, whose own notices this screen hides."""
        caveat = differences.caveat(self.view, spaces)
        return [Text(caveat, tone="caution")] if caveat else []

    def advance(self, now: float) -> float | None:
        if now >= self._secret_until:
            self.leave()
        in_the_way = self.presenter.in_charge and self.view.chips and not self.view.winner
        idle_at = self.presenter.touched + IDLE if in_the_way else math.inf
        if now >= idle_at:
            self.close()
        return min(self._secret_until, idle_at)

    def leave(self) -> None:
        self.holds_secret(False)
        self.forget()
