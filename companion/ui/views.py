"""The widget for each kind of block."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

from kivy.uix.widget import Widget

from companion.presenter import blocks
from companion.presenter.blocks import Block, Stage
from companion.ui.poster import PosterView
from companion.ui.widgets import panels
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.buttons import ButtonRows, ButtonView, Press
from companion.ui.widgets.drawings import CodeView, DrawingsView
from companion.ui.widgets.inputs import FieldView, SliderView, toggle_view
from companion.ui.widgets.picture import PictureView
from companion.ui.widgets.scoreboard import ScoreboardView, scores_view
from companion.ui.widgets.seating import SeatingView
from companion.ui.widgets.taps import Act


@dataclass(frozen=True)
class Controls:
    """Where what people do goes."""

    act: Act
    press: Press
    back: Callable[[], object]


def stage_view(block: Stage, controls: Controls) -> Widget:
    match block:
        case blocks.Board():
            return BoardView(block, controls.act)
        case blocks.Picture():
            return PictureView(block, controls.act)
        case blocks.Seating():
            return SeatingView(block, controls.act)
        case blocks.Scoreboard():
            return ScoreboardView(block)
        case blocks.Code():
            return CodeView(block)
        case blocks.Drawings():
            return DrawingsView(block, controls.act)
        case blocks.Poster():
            return PosterView(block)
    assert_never(block)


def block_view(block: Block, controls: Controls, width: float, *, large: bool) -> Widget:
    match block:
        case blocks.Text():
            return panels.text_view(block)
        case blocks.Buttons():
            return ButtonRows([ButtonView(button, controls.press) for button in block.buttons], block.columns)
        case blocks.Toggle():
            return toggle_view(block, controls.act)
        case blocks.Field():
            return FieldView(block, controls.act)
        case blocks.Slider():
            return SliderView(block, controls.act)
        case blocks.Item():
            return panels.item_view(block, controls.act, controls.press, width)
        case blocks.Notice():
            return panels.notice_view(block, controls.press, width, large=large)
        case blocks.Scores():
            return scores_view(block, width)
        case blocks.Log():
            return panels.log_view(block)
        case blocks.Figures():
            return panels.figures_view(block)
        case blocks.Code():
            return CodeView(block).in_a_column(width)
        case blocks.Drawings():
            return DrawingsView(block, controls.act).in_a_column(width)
    assert_never(block)
