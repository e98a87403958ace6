"""The evening's picture, shown before it is shared."""

from functools import partial

from companion.presenter import recap
from companion.presenter.blocks import Screen, Text, button, row
from companion.presenter.page import Page, PageContext
from companion.table import SavedGame


class SharePage(Page):
    def __init__(self, presenter: PageContext, saved: SavedGame) -> None:
        super().__init__(presenter)
        self._picture = recap.picture_of(saved, self.view.history)

    def screen(self) -> Screen:
        share = button("Share it", partial(self.presenter.cue, self._picture), icon="picture", style="primary")
        note = Text("It shows the players' names, and nothing from the camera.", "small", "quiet")
        return Screen("share", "Share", stage=self._picture.poster, body=(note,), foot=(row(share),))
