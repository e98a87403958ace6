"""The controls that give a value: a switch, a line to type, and a slider."""

from functools import partial

from kivy.input import MotionEvent

from companion.presenter.blocks import Button, Field, Slider, Toggle
from companion.ui import icons, sprites, theme
from companion.ui.theme import px
from companion.ui.widgets.boxes import Box, Painted, column, row, sized
from companion.ui.widgets.buttons import ButtonView, ListLine
from companion.ui.widgets.taps import Act
from companion.ui.widgets.text import TextEntry, Words


class _Switch(Painted):
    def __init__(self, on: bool) -> None:
        super().__init__()
        self._on = on
        sized(self, 58, 34)

    def paint(self) -> None:
        track = sprites.tile(round(self.width), round(self.height), round(self.height / 2))
        sprites.stamp(track, self.center, theme.GOLD if self._on else theme.NIGHT)
        knob = self.center_x + px(12 if self._on else -12), self.center_y
        sprites.stamp(sprites.disc(px(26)), knob, theme.INK if self._on else theme.MIST)
        if self._on:
            sprites.stamp(sprites.icon(icons.CHECK, px(18)), knob, theme.GOLD)


def toggle_view(block: Toggle, act: Act) -> ListLine:
    words = column(Words(block.label, bold=True), Words(block.detail, theme.SMALL, theme.MIST), gap=0, snug=True)
    return ListLine(block.label, partial(act, block.key) if block.key else None, words, _Switch(block.on))


class FieldView(Box):
    def __init__(self, block: Field, act: Act) -> None:
        self.block, self._act = block, act
        self.entry = TextEntry(block.text, block.hint, block.limit)
        self.entry.text_validate_unfocus = not block.stays
        self.entry.bind(on_text_validate=self.send)
        super().__init__(
            row(self.entry, fill=theme.CREAM),
            ButtonView(Button(block.send, key=block.key, style="primary"), self.send),
            across=True,
            snug=True,
        )

    def send(self, *_: object) -> None:
        """Empties the line at once, since a quick typist is at the next name before the presenter has answered."""
        sent, self.entry.text = self.entry.text, ""
        # What was typed could otherwise be brought back with the keyboard's undo.
        self.entry.reset_undo()

        def give_back(accepted: bool) -> None:
            if not (accepted or self.entry.text):
                self.entry.text = sent

        self._act(self.block.key, sent, give_back)


class SliderView(Painted):
    def __init__(self, block: Slider, act: Act) -> None:
        super().__init__()
        self.block, self._act = block, act
        #: Under a finger, the knob doesn't wait for the presenter.
        self._held: int | None = None
        sized(self, height=theme.TOUCH)

    def show(self, block: Slider) -> None:
        self.block = block
        self.repaint()

    def x_of(self, value: int) -> float:
        return float(self.x + px(18) + (self.width - px(36)) * value / max(1, self.block.most))

    def paint(self) -> None:
        knob, y = self.x_of(self.block.value if self._held is None else self._held), self.center_y - px(6)
        for end, colour in ((self.right - px(18), theme.RAISED), (knob, theme.GOLD)):
            sprites.capsule((self.x_of(0), y), (end, y), px(10), colour)
        for value, side in self.block.marks:
            sprites.stamp(sprites.icon(icons.STAR, px(20)), (self.x_of(value), y + px(23)), theme.SIDES[side].bright)
        sprites.stamp(sprites.disc(px(28)), (knob, y), theme.CREAM)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos):
            return False
        touch.grab(self)
        self._follow(touch)
        return True

    def on_touch_move(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            self._follow(touch)

    def on_touch_up(self, touch: MotionEvent) -> None:
        if touch.grab_current is self:
            touch.ungrab(self)
            self._held = None
            self.repaint()

    def _follow(self, touch: MotionEvent) -> None:
        share = (touch.x - self.x_of(0)) / (self.width - px(36))
        if (value := round(min(max(share, 0), 1) * self.block.most)) != self._held:
            self._held = value
            self._act(self.block.key, value)
            self.repaint()
