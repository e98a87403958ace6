"""A recording's own picture, as the tracker sees it, beside the score."""

from companion.presenter import Page, PageContext, standing
from companion.presenter.blocks import Picture, Scores, Screen, Text, blocks


class WatchingPage(Page):
    def __init__(self, presenter: PageContext, label: str) -> None:
        super().__init__(presenter)
        self._label = label

    def screen(self) -> Screen:
        view = self.view
        advice = (Text(line, tone="caution") for line in view.camera_status.advice)
        body = blocks(*advice, Scores(standing.table_sides(view)), standing.last_move(view))
        return Screen("watching", self._label, stage=Picture("No picture"), head=(standing.banner(view),), body=body)
