"""A recording's own picture, as the tracker sees it, beside the score."""

from companion.presenter import Page, standing
from companion.presenter.blocks import Picture, Scores, Screen, blocks


class WatchingPage(Page):
    def screen(self) -> Screen:
        view = self.view
        body = blocks(Scores(standing.table_sides(view)), standing.last_move(view))
        return Screen("watching", "The picture", stage=Picture("No picture"), head=(standing.banner(view),), body=body)
