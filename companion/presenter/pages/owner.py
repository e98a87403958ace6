"""A phone says whose it is, so that "I" and "we" mean something in a question."""

from functools import partial

from companion.game import Colour
from companion.presenter.asking import Owner
from companion.presenter.blocks import Chair, Screen, Seating, Text
from companion.presenter.cues import Toast
from companion.presenter.page import Page


class OwnerPage(Page):
    def screen(self) -> Screen:
        view, owner = self.view, self.presenter.owner
        at = owner.at(view) if owner else None
        # Unnamed teammates can't be told apart, so they are offered as their side.
        seats = (
            Chair(
                it.name or it.colour.capitalize(),
                it.colour,
                selected=at == (it.seat if it.name else it.colour),
                key=f"owner {it.seat} {it.name}",
                do=partial(self._choose, it.name, it.colour),
            )
            for it in view.players
        )
        why = Text("Then the app knows who “I” and “we” are in your questions.", tone="quiet")
        stage = Seating(tuple(seats), "Tap your seat")
        return Screen("owner", "Whose phone is this?", stage=stage, body=(why,), layout="column")

    def _choose(self, name: str, side: Colour) -> None:
        self.presenter.owner = Owner(name, side, self.view.game_key)
        self.presenter.cue(Toast(f"On this phone, “I” now means {name or side}."))
        self.close()
