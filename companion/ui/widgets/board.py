"""The clean, drawn board."""

import math
from collections.abc import Iterable

from kivy.graphics import Color
from kivy.input import MotionEvent

from companion.game import SPACES, Card, Colour, Sequence, Space
from companion.presenter.blocks import Board
from companion.ui import icons, sprites, theme
from companion.ui.icons import Point
from companion.ui.theme import Rgba, px
from companion.ui.widgets.boxes import Painted, sized
from companion.ui.widgets.taps import Act, is_slip

#: The most that a space is stretched to fill its room, which is about the shape of a printed card.
_STRETCH = 1.45
#: The least height of a space that can be tapped, on the smallest phone.
_LEAST_TO_TAP = 24


def paint_card(card: Card, centre: Point, width: int, height: int, paper: Rgba = theme.CREAM) -> None:
    """A card's face, with its rank and suit side by side or one over the other as its shape allows."""
    short = min(width, height)
    sprites.stamp(sprites.tile(width, height, round(short * 0.14)), centre, paper)
    ink = theme.CARD_RED if card.suit.is_red else theme.INK
    x, y = centre
    if height > width * 1.1:
        size = min(height * 0.42, width * 0.6)
        sprites.stamp(sprites.lettering(card.rank, size), (x, y + size * 0.5), ink)
        sprites.stamp(sprites.lettering(card.suit.symbol, size * 1.1, bold=False), (x, y - size * 0.45), ink)
    else:
        size = min(height * 0.5, width * 0.4)
        rank, suit = sprites.lettering(card.rank, size), sprites.lettering(card.suit.symbol, size * 1.08, bold=False)
        sprites.stamp(rank, (x - suit.width / 2, y), ink)
        sprites.stamp(suit, (x + rank.width / 2, y + size * 0.04), ink)


def paint_corner(centre: Point, width: int, height: int, used_by: tuple[Colour, ...] = ()) -> None:
    """A corner in use turns gold and carries a small chip of each side that uses it."""
    short = min(width, height)
    sprites.stamp(sprites.tile(width, height, round(short * 0.14)), centre, theme.GOLD if used_by else theme.RAISED)
    ink = theme.INK if used_by else theme.GOLD
    sprites.stamp(sprites.disc(short * 0.8, short * 0.04), centre, ink)
    sprites.stamp(sprites.icon(icons.STAR, round(short * 0.54)), centre, ink)


class CardIcon(Painted):
    def __init__(self, card: Card, height: float = 56) -> None:
        super().__init__()
        self._card = card
        sized(self, height * 0.74, height)

    def paint(self) -> None:
        paint_card(self._card, self.center, round(self.width), round(self.height))


class BoardView(Painted):
    def __init__(self, block: Board, act: Act) -> None:
        super().__init__()
        self.block, self._act = block, act

    def show(self, block: Board) -> None:
        self.block = block
        self.repaint()

    def natural_height(self, width: float) -> float:
        across, down = self._counts
        return width * down / across

    @property
    def least_height(self) -> float:
        return px(_LEAST_TO_TAP) * self._counts[1] + px(12) if self.block.key else 0

    @property
    def _spaces(self) -> list[Space]:
        first, last = self.block.part
        return [it for it in SPACES if first.row <= it.row <= last.row and first.column <= it.column <= last.column]

    @property
    def _counts(self) -> tuple[int, int]:
        """The spaces across and down the screen."""
        first, last = self.block.part
        across, down = last.column - first.column + 1, last.row - first.row + 1
        return (down, across) if self.block.quarter_turns % 2 else (across, down)

    @property
    def pitch(self) -> tuple[float, float]:
        """The width and height of a space, with its share of the gaps."""
        across, down = self._counts
        width, height = max(1, self.width - px(12)) / across, max(1, self.height - px(12)) / down
        return min(width, height * _STRETCH), min(height, width * _STRETCH)

    def centre_of(self, space: Space) -> Point:
        first, last = self.block.part
        across, up = space.column - (first.column + last.column) / 2, (first.row + last.row) / 2 - space.row
        for _ in range(self.block.quarter_turns % 4):
            across, up = up, -across
        width, height = self.pitch
        return self.center_x + across * width, self.center_y + up * height

    def space_at(self, point: Point) -> Space | None:
        nearest = min(self._spaces, key=lambda space: math.dist(self.centre_of(space), point))
        (x, y), (width, height) = self.centre_of(nearest), self.pitch
        return nearest if abs(point[0] - x) <= width / 2 and abs(point[1] - y) <= height / 2 else None

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.block.key or touch.is_mouse_scrolling or not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        return True

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            space = self.space_at(touch.pos)
            # No space is meant twice running, so each tap is a target of its own.
            if space is not None and space == self.space_at(touch.opos) and not is_slip(touch, touch.uid):
                self._act(self.block.key, str(space))

    def paint(self) -> None:
        (width, height), (across, down), board = self.pitch, self._counts, self.block
        short = min(width, height)
        if short < 8:
            return
        ground = width * across + px(12), height * down + px(12)
        Color(*theme.FELT)
        corner = self.center_x - ground[0] / 2, self.center_y - ground[1] / 2
        sprites.rounded(corner, ground, px(theme.RADIUS))
        card = round(width - short * 0.08), round(height - short * 0.08)
        self._paint_position(self._spaces, board.sequences, card, short)
        if board.spotlight:
            Color(*theme.SCRIM)
            sprites.rounded(corner, ground, px(theme.RADIUS))
            lit = [space for space in self._spaces if space in board.lit]
            self._paint_position(lit, (it for it in board.sequences if board.lit >= set(it.spaces)), card, short)

    def _paint_position(
        self, spaces: list[Space], sequences: Iterable[Sequence], card: tuple[int, int], short: float
    ) -> None:
        for space in spaces:
            self._paint_space(space, card, short)
        for sequence in sequences:
            self._paint_sequence(sequence, short)
        for space in spaces:
            self._paint_chips(space, short)
        for space in spaces:
            self._paint_marks(space, card, short)

    def _paint_space(self, space: Space, card: tuple[int, int], short: float) -> None:
        board, centre, radius = self.block, self.centre_of(space), round(min(card) * 0.14)
        lit = space in board.lit or space == board.last
        if space.card is None:
            paint_corner(centre, *card, board.corners_used.get(space, ()))
        elif colour := board.chips.get(space):
            # The print is left out, since only its edges would peep out round the chip.
            paper = theme.LIT if lit else theme.mixed(theme.CREAM, theme.SIDES[colour].bright, 0.3)
            sprites.stamp(sprites.tile(*card, radius), centre, paper)
        else:
            paint_card(space.card, centre, *card, theme.LIT if lit else theme.CREAM)
        if frame := self._frame_colour(space):
            rim, stroke = round(short * 0.04), max(2, round(short * 0.09))
            sprites.stamp(sprites.tile(card[0] + 2 * rim, card[1] + 2 * rim, radius + rim, stroke), centre, frame)

    def _paint_sequence(self, sequence: Sequence, short: float) -> None:
        shown = [self.centre_of(space) for space in sequence.spaces if space in self._spaces]
        if len(shown) > 1:
            for share, colour in ((0.56, theme.INK), (0.48, theme.GOLD), (0.26, theme.SIDES[sequence.colour].chip)):
                sprites.capsule(shown[0], shown[-1], short * share, colour)

    def _paint_chips(self, space: Space, short: float) -> None:
        x, y = centre = self.centre_of(space)
        if colour := self.block.chips.get(space):
            if space in self.block.locked:
                sprites.stamp(sprites.disc(short * 0.92), centre, theme.GOLD)
            sprites.stamp(sprites.chip(colour, round(short * 0.76)), centre)
            if space in self.block.locked:
                badge = x + short * 0.29, y - short * 0.28
                sprites.stamp(sprites.disc(short * 0.36), badge, theme.INK)
                sprites.stamp(sprites.icon(icons.LOCK, round(short * 0.25)), badge, theme.GOLD)
        elif users := self.block.corners_used.get(space):
            sprites.stamp(sprites.disc(short * 0.8), centre, theme.INK)
            sprites.stamp(sprites.icon(icons.STAR, round(short * 0.62)), centre, theme.GOLD)
            self._paint_tokens(users, centre, short)
        elif sides := self.block.hints.get(space):
            self._paint_tokens(sides, centre, short)

    @staticmethod
    def _paint_tokens(sides: tuple[Colour, ...], centre: Point, short: float) -> None:
        """Small chips along the foot of a space, from the right."""
        for index, side in enumerate(sides):
            at = centre[0] + short * (0.3 - 0.33 * index), centre[1] - short * 0.3
            sprites.stamp(sprites.chip(side, round(short * 0.38)), at)

    def _frame_colour(self, space: Space) -> Rgba | None:
        board = self.block
        if space in board.flagged or space in board.differs:
            return theme.ALERT
        if space in board.lit or space in board.unsure:
            return theme.GOLD
        if sides := board.hints.get(space):
            return theme.SIDES[sides[0]].chip
        return theme.GOLD if space == board.last else None

    def _paint_marks(self, space: Space, card: tuple[int, int], short: float) -> None:
        board, (x, y) = self.block, self.centre_of(space)
        if space in board.hidden:
            sprites.stamp(sprites.tile(*card, round(min(card) * 0.14)), (x, y), theme.faded(theme.NIGHT, 0.5))
        badge = x + card[0] / 2 - short * 0.14, y + card[1] / 2 - short * 0.14
        if board.spotlight and space in board.lit and space in board.chips and space.card:
            # Words name a space by its card, which the chip hides.
            tag = round(short * 0.6), round(short * 0.4)
            paint_card(space.card, (x - (card[0] - tag[0]) / 2, y + (card[1] - tag[1]) / 2), *tag)
        if space in board.differs:
            self._paint_difference(board.differs[space], (x, y), badge, short)
        elif space in board.barred:
            sprites.stamp(sprites.disc(short * 0.42), badge, theme.ALERT)
            sprites.stamp(sprites.icon(icons.CLOSE, round(short * 0.38)), badge, theme.INK)
        elif space in board.unsure or space in board.hidden:
            sprites.stamp(sprites.disc(short * 0.42), badge, theme.GOLD if space in board.unsure else theme.MIST)
            sprites.stamp(sprites.lettering("?", short * 0.34), badge, theme.INK)

    @staticmethod
    def _paint_difference(seen: Colour | None, centre: Point, badge: Point, short: float) -> None:
        """A small camera, and under it what the camera sees: a chip, or an empty ring."""
        sprites.stamp(sprites.disc(short * 0.44), badge, theme.ALERT)
        sprites.stamp(sprites.icon(icons.CAMERA, round(short * 0.32)), badge, theme.INK)
        token = badge[0], 2 * centre[1] - badge[1]
        sprites.stamp(sprites.disc(short * 0.5), token, theme.ALERT)
        if seen:
            sprites.stamp(sprites.chip(seen, round(short * 0.42)), token)
        else:
            sprites.stamp(sprites.disc(short * 0.38), token, theme.CREAM)
