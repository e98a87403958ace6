"""Lays out any of the presenter's screens: where its stage and its column go."""

from collections.abc import Iterable
from dataclasses import replace

from kivy.clock import Clock
from kivy.uix.widget import Widget

from calibration.pose import Pixels
from companion.presenter import blocks
from companion.presenter.blocks import Block, Button, Notice, Screen, Stage, Text
from companion.ui import theme
from companion.ui.theme import px
from companion.ui.views import Controls, block_view, stage_view
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.boxes import Box, Scroll, column, row
from companion.ui.widgets.buttons import ButtonView
from companion.ui.widgets.drawings import DrawingsView
from companion.ui.widgets.inputs import FieldView
from companion.ui.widgets.picture import PictureView
from companion.ui.widgets.seating import SeatingView
from companion.ui.widgets.text import Fitted

#: The column's width beside a stage, at least and at most, and its greatest width alone. Longer lines read badly.
_NARROW, _WIDE, _ALONE = 340, 480, 700
#: The height that a stage over the column leaves it: for the turn, the score, a notice and the tools.
_COLUMN_UNDER = 370
#: With less height than this left for the body, the head scrolls with it.
_LEAST_BODY = 150
#: In less height than this, a picture under the column shows nothing of a move.
_LEAST_INSET = 120
#: The share of the column's spare room that the log keeps beside such a picture.
_LOG_SHARE = 0.3


class ScreenView(Widget):
    """Made afresh for another screen or another size of window. Otherwise only the blocks that changed are redrawn."""

    def __init__(self, screen: Screen, size: tuple[float, float], controls: Controls) -> None:
        super().__init__(size=size)
        self.screen, self._pass_on = screen, controls.press
        self._controls = replace(controls, press=self._press)
        self.stage: Widget | None = None
        self._inset = PictureView(blocks.Picture(""), controls.act)
        self._made: list[tuple[Block, Widget]] = []
        self._arrange_soon = Clock.create_trigger(self._arrange, -1)
        self._top, self._pinned, self._foot = row(gap=12), column(snug=True), column(snug=True)
        self._head, self._body, self.scroll = column(snug=True), column(snug=True), Scroll()
        self._selected: Widget | None = None
        self._reveal_soon = Clock.create_trigger(self._reveal)
        self._show_news_soon = Clock.create_trigger(self._show_news)
        for part in (self._top, self._pinned, self.scroll, self._foot):
            self.add_widget(part)
        for part in (self._top, self._head, self._body, self._foot):
            part.fbind("height", self._arrange_soon)
        self._draw(screen, None)

    def show(self, screen: Screen) -> None:
        before, self.screen = self.screen, screen
        if (before.layout, before.stage is None) == (screen.layout, screen.stage is None):
            self._draw(screen, before)
            return
        # The column has another width, for which all but a field must be made again.
        self._made = [(block, view) for block, view in self._made if isinstance(view, FieldView)]
        self._draw_stage(None)
        self._draw(screen, None)

    def show_pixels(self, pixels: Pixels | None) -> None:
        came_or_went = (pixels is None) != (self.picture.pixels is None)
        self.picture.show_pixels(pixels)
        if came_or_went:
            self._arrange_soon()

    @property
    def picture(self) -> PictureView:
        """The stage, or else an inset in whatever room the column leaves."""
        return self.stage if isinstance(self.stage, PictureView) else self._inset

    @property
    def fields(self) -> list[FieldView]:
        return [view for _, view in self._made if isinstance(view, FieldView)]

    @property
    def _is_tablet(self) -> bool:
        return bool(min(self.size) >= px(theme.SHORT_SIDE) - 1)

    @property
    def _staged(self) -> Stage | None:
        """A phone has no room for a backdrop."""
        return self.screen.stage if self._is_tablet or self.screen.layout != "backdrop" else None

    @property
    def _beside(self) -> bool:
        return bool(self._staged and self.width > self.height and self.screen.layout != "across")

    @property
    def _column_width(self) -> float:
        width = float(self.width) - px(2 * theme.MARGIN)
        if self._staged is None:
            return min(width, px(_ALONE))
        if not self._beside:
            return width
        if self.screen.layout != "stage" and not isinstance(self._staged, blocks.Board):
            return round(width * 0.48)
        return self._width_beside_a_board

    @property
    def _width_beside_a_board(self) -> float:
        """A board lies in the same place on every screen."""
        width, height = (float(side) - px(2 * theme.MARGIN) for side in self.size)
        return round(min(max(width - height * 1.05, px(_NARROW)), px(_WIDE), width * 0.58))

    def _draw(self, screen: Screen, before: Screen | None) -> None:
        if before is None or screen.title != before.title:
            back = ButtonView(Button("Back", key="back", icon="back", style="icon"), self.go_back, theme.QUIET)
            self._top.hold([back, Fitted(screen.title, theme.TITLE - 4, theme.TOUCH)] if screen.title else [])
        if (stage := self._staged) and (before is None or stage != before.stage):
            self._draw_stage(stage)
        spare, self._made = self._made, []
        for region, held in ((self._head, screen.head), (self._body, screen.body), (self._foot, screen.foot)):
            region.hold(list(self._views(held, spare)))
        for _, view in spare:
            if isinstance(view, FieldView):
                view.entry.focus = False
        # What has just been asked for, or has just gone wrong, stands first, and must not be scrolled out of sight.
        if before and _news(screen) != _news(before):
            self.scroll.scroll_y = 1.0
            self._show_news_soon()
        selected = next((view for it, view in self._made if isinstance(it, blocks.Item) and it.selected), None)
        if selected is not self._selected:
            self._selected = selected
            self._reveal_soon()
        self._arrange()

    def go_back(self, *_: object) -> None:
        self._send_last_entry()
        self._controls.back()

    def _press(self, button: Button) -> None:
        if button.style == "primary":
            self._send_last_entry()
        self._pass_on(button)

    def _send_last_entry(self) -> None:
        """Whoever types the last name and leaves the screen means that name too."""
        for field in self.fields:
            if field.block.stays and field.entry.text.strip():
                field.send()

    def _draw_stage(self, block: Stage | None) -> None:
        if isinstance(self.stage, BoardView | PictureView) and type(self.stage.block) is type(block):
            self.stage.show(block)  # type: ignore[arg-type]
            return
        if self.stage:
            self.remove_widget(self.stage)
        self.stage = stage_view(block, self._controls) if block else None
        if self.stage:
            self.add_widget(self.stage)

    def _views(self, held: Iterable[Block], spare: list[tuple[Block, Widget]]) -> Iterable[Widget]:
        large = self.screen.layout == "across" and self._is_tablet
        for block in held:
            kept = next((pair for pair in spare if _serves(pair[0], block)), None)
            if kept:
                spare.remove(kept)
            view = kept[1] if kept else block_view(block, self._controls, self._column_width, large=large)
            if isinstance(block, blocks.Slider):
                view.show(block)
            elif isinstance(block, blocks.Field):
                view.entry.hint_text = block.hint
            self._made.append((block, view))
            yield view

    def _arrange(self, *_: object) -> None:
        margin, gap, width = px(theme.MARGIN), px(theme.GAP), self._column_width
        left = round(self.width - margin - width if self._beside else (self.width - width) / 2)
        for part in (self._top, self._pinned, self._foot):
            part.x, part.width = left, width
        if self.screen.layout == "across" and self.width > self.height:  # The buttons stay where the board has them.
            self._foot.width = self._width_beside_a_board
            self._foot.right = self.width - margin
        self._top.top, self._foot.y = self.height - margin, margin
        top, bottom = self.height - margin - _taken(self._top), margin + _taken(self._foot)
        over = self.stage if not self._beside else None
        staged = round(self._stage_height(over, top - margin, top - bottom)) + gap if over else 0
        pinned = _taken(self._head) + min(self._body.height, px(_LEAST_BODY)) <= top - bottom - staged
        head, body = (part if part.children else None for part in (self._head, self._body))
        self._pinned.hold([head if pinned else None])
        self.scroll.list.hold([None if pinned else head, body])
        headed = _taken(self._head) if pinned else 0
        # A field over the stage stays clear of the keyboard, and a banner under it never moves the board.
        head_first = self.screen.layout in ("column", "backdrop")
        self._pinned.y = top - (0 if head_first else staged) - self._head.height * pinned
        if over:
            over.pos, over.size = (left, top - headed * head_first - staged + gap), (width, staged - gap)
        elif self.stage:
            across, down = left - 2 * margin, self.height - 2 * margin
            if isinstance(self.stage, DrawingsView):
                down = min(down, round(self.stage.natural_height(across)))
            self.stage.pos, self.stage.size = (margin, (self.height - down) // 2), (across, down)
        log = sum(view.height for block, view in self._made if isinstance(block, blocks.Log))
        room = top - staged - _taken(self._head) - _taken(self._body) - bottom - gap + log
        bottom += self._place_inset(left, bottom, room - min(log, max(room * _LOG_SHARE, 0)))
        self.scroll.pos = left, bottom
        self.scroll.size = width + px(Scroll.GUTTER), max(1, top - staged - headed - bottom)

    def _place_inset(self, left: float, bottom: float, room: float) -> float:
        """Returns the height that it takes."""
        inset, width = self._inset, self._column_width
        if inset.pixels is None or room < px(_LEAST_INSET):
            self.remove_widget(inset)
            return 0
        if not inset.parent:
            self.add_widget(inset)
        inset.pos, inset.size = (left, bottom), (width, round(min(room, inset.natural_height(width))))
        return float(inset.height + px(theme.GAP))

    def _stage_height(self, stage: Widget, room: float, over_the_foot: float) -> float:
        """The game's board doesn't depend on the column, so that no space moves from under a finger."""
        spare = over_the_foot - _taken(self._head) - _taken(self._body)
        if self.screen.layout == "across":
            return float(max(spare, room * 0.45))
        most = max(room * 0.44, room - px(_COLUMN_UNDER))
        if self.screen.layout != "stage":
            most = min(max(spare, room * 0.36), most)
        least = stage.least_height if isinstance(stage, BoardView | SeatingView) else 0
        return float(max(least, min(stage.natural_height(self._column_width), most)))

    def _show_news(self, _: float) -> None:
        """Where the head scrolls with the body, it gives way as far as the body's first block needs."""
        scroll, news = self.scroll, self._body.children[-1:]
        if _news(self.screen) and scroll.do_scroll_y:
            above = scroll.list.top - news[0].top
            needed = min(above, max(0, above + news[0].height - scroll.height))
            scroll.scroll_y = 1 - needed / (scroll.list.height - scroll.height)

    def _reveal(self, _: float) -> None:
        if self._selected and self.scroll.do_scroll_y and self._selected.parent.parent is self.scroll.list:
            self.scroll.scroll_to(self._selected, padding=px(theme.TOUCH), animate=False)


def _news(screen: Screen) -> Notice | Text | None:
    return screen.body[0] if screen.body and isinstance(screen.body[0], Notice | Text) else None


def _taken(part: Box) -> float:
    """Its height, with the gap after it."""
    return part.height + px(theme.GAP) if part.children else 0


def _serves(drawn: Block, block: Block) -> bool:
    """Whether the widget of one block can go on as another's. A field keeps its typing, and a slider its finger."""
    if isinstance(drawn, blocks.Field) and isinstance(block, blocks.Field):
        return (drawn.key, drawn.text, drawn.send) == (block.key, block.text, block.send)
    if isinstance(drawn, blocks.Slider) and isinstance(block, blocks.Slider):
        return drawn.key == block.key
    return drawn == block
