"""Picking which five of a longer run count. Chips hide those cards, so each five is named by where it lies."""

from functools import partial

from companion.game import OpenRun, Space, describe_five
from companion.game.board import as_drawn
from companion.presenter import boards
from companion.presenter.blocks import Item, Screen, Text, button, row
from companion.presenter.page import Page

Five = tuple[Space, ...]
_ORDINALS = ("second", "third", "fourth", "fifth")


def named_fives(run: OpenRun, quarter_turns: int) -> list[tuple[str, Five]]:
    """From left to right on the drawn board, or from top to bottom in an upright line."""
    fives = sorted(run.fives, key=lambda five: min(as_drawn(space, quarter_turns) for space in five))
    upright = len({as_drawn(space, quarter_turns)[0] for space in run.spaces}) == 1
    first, last = ("top", "bottom") if upright else ("left", "right")
    between = (f"The {ordinal} five from the {first}" for ordinal in _ORDINALS[: max(0, len(fives) - 2)])
    return list(zip((f"The five at the {first}", *between, f"The five at the {last}"), fives, strict=False))


class FivesPage(Page):
    _five: Five = ()

    def advance(self, now: float) -> None:
        fives = [
            five for run in self.view.open_runs for _, five in named_fives(run, self.view.camera_status.quarter_turns)
        ]
        if not fives:
            self.close()
        elif self._five not in fives:
            self._five = fives[0]

    def screen(self) -> Screen:
        view = self.view
        options = (
            Item(
                label,
                f"{run.colour.capitalize()}, {describe_five(five)}",
                chip=run.colour,
                selected=five == self._five,
                key=" ".join(map(str, five)),
                do=partial(self._choose, five),
            )
            for run in view.open_runs
            for label, five in named_fives(run, view.camera_status.quarter_turns)
        )
        why = Text("The rules don't say which five of a longer line count, so you may choose.", "small", "quiet")
        return Screen(
            "fives",
            "Pick five",
            stage=boards.tappable(boards.pointing_at(boards.of_table(view), self._five), self._nearest),
            body=(*options, why),
            foot=(row(button("These five count", self._finish, icon="check", style="primary")),),
            layout="column",
        )

    def _choose(self, five: Five) -> None:
        self._five = five

    def _nearest(self, space: Space) -> None:
        fives = [five for run in self.view.open_runs for five in run.fives if space in five]
        self._five = min(fives, key=lambda five: sum(map(space.distance, five)), default=self._five)

    def _finish(self) -> None:
        self.table.pick(self._five)
        self.presenter.return_to()
