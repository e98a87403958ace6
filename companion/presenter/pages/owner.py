"""A phone says whose it is, so that "I" and "we" mean something in a question."""

from functools import partial

from companion.game import Colour
from companion.presenter.asking import Owner
from companion.presenter.blocks import Buttons, Screen, Text, button
from companion.presenter.page import Page


class OwnerPage(Page):
    def screen(self) -> Screen:
        view, owner = self.view, self.presenter.owner
        # Unnamed teammates can't be told apart, so they are offered as their side.
        people = dict.fromkeys((player.name, player.colour) for player in view.players)
        choices = (
            button(
                name or side.capitalize(),
                partial(self._choose, name, side),
                f"owner {side} {name}",
                chip=side,
                selected=owner is not None and owner.name == name and (bool(name) or owner.at(view) is side),
            )
            for name, side in people
        )
        why = Text("Then a question can say “I” or “we”.", tone="quiet")
        return Screen("owner", "Whose phone is this?", body=(why, Buttons(tuple(choices), 2)))

    def _choose(self, name: str, side: Colour) -> None:
        self.presenter.owner = Owner(name, side, self.view.game_key)
        self.close()
