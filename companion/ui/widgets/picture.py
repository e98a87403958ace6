"""The camera's picture, with the grid and the game laid over it."""

import math
from dataclasses import dataclass

import numpy as np
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from numpy.typing import ArrayLike

from calibration.pose import ASPECT, SIDE, BoardPose, Floats, Pixels
from companion.ui import icons, sprites, theme
from companion.ui.scene import Scene
from companion.ui.theme import px
from companion.ui.widgets.boxes import Drawing
from companion.ui.widgets.buttons import Action, Pressable
from companion.ui.widgets.drawings import stroke

_EDGES = np.arange(SIDE + 1) - 0.5
_CROSSINGS = np.stack(np.meshgrid(_EDGES, _EDGES), axis=-1)
_TURN = np.linspace(0, 2 * math.pi, 20, endpoint=False)
#: A circle just outside a chip, in board points about its centre.
_RING = 0.46 * np.column_stack([np.cos(_TURN), np.sin(_TURN) / ASPECT])


@dataclass(frozen=True, eq=False)
class Shot:
    """BGR pixels that are fit to show, and where the board lies in them."""

    pixels: Pixels
    pose: BoardPose | None = None


class Picture(Drawing):
    """Fits a Shot into its room. Without one it shows `placeholder`."""

    def __init__(self) -> None:
        super().__init__()
        self.shot: Shot | None = None
        self.placeholder = ""
        self._texture: Texture | None = None

    def show(self, shot: Shot | None, placeholder: str = "") -> None:
        if shot is self.shot and placeholder == self.placeholder:
            return
        self.shot, self.placeholder = shot, placeholder
        if shot is not None:
            size = shot.pixels.shape[1::-1]
            if self._texture is None or self._texture.size != size:
                self._texture = Texture.create(size=size, colorfmt="rgb")
                self._texture.flip_vertical()
            # OpenGL ES takes no BGR, and Kivy's own conversion is slower than this.
            self._texture.blit_buffer(shot.pixels[..., ::-1].tobytes(), colorfmt="rgb")
        self.repaint()

    @property
    def _placement(self) -> tuple[Floats, Floats]:
        """Where the picture's top left lies on the screen, and the screen's step for one of its pixels."""
        width, height = self._texture.size if self._texture else (1, 1)
        scale = max(1e-3, min((self.width - px(12)) / width, (self.height - px(12)) / height))
        origin = self.center_x - width * scale / 2, self.center_y + height * scale / 2
        return np.array(origin), np.array([scale, -scale])

    def to_screen(self, pixels: ArrayLike) -> Floats:
        origin, step = self._placement
        return origin + np.asarray(pixels, dtype=np.float64) * step

    def to_picture(self, point: ArrayLike) -> Floats:
        origin, step = self._placement
        return (np.asarray(point, dtype=np.float64) - origin) / step

    def paint(self) -> None:
        if self.height < px(48):
            return
        Color(*theme.PANEL)
        sprites.rounded(self.pos, self.size, px(theme.RADIUS))
        if self.shot is None or self._texture is None:
            words = sprites.lettering(self.placeholder or " ", px(theme.SMALL), False, self.width - px(16))
            lift = px(18) if self.height > px(90) else 0
            if lift:
                sprites.stamp(sprites.icon(icons.CAMERA, px(36)), (self.center_x, self.center_y + lift), theme.MIST)
            sprites.stamp(words, (self.center_x, self.center_y - lift), theme.MIST)
            return
        low, high = self.to_screen([(0, self._texture.height), (self._texture.width, 0)])
        Color(*theme.WHITE)
        Rectangle(texture=self._texture, pos=low.tolist(), size=(high - low).tolist())
        self.paint_over(self.shot)

    def paint_over(self, shot: Shot) -> None:
        """Draws on top of the picture."""


class BoardPicture(Pressable, Picture):
    """Shows the grid on the board, a ring round each chip of the game, and its Sequences."""

    def __init__(self, action: Action = lambda: None) -> None:
        super().__init__()
        self.label, self.action = "Picture", action
        self._scene = Scene()

    def mark(self, scene: Scene) -> None:
        if (scene.chips, scene.sequences) != (self._scene.chips, self._scene.sequences):
            self._scene = scene
            self.repaint()

    def paint_over(self, shot: Shot) -> None:
        if (pose := shot.pose) is None:
            return

        def on_screen(points: ArrayLike) -> Floats:
            # A cropped board runs off the picture, and its grid must not run over the rest of the screen.
            return self.to_screen(np.clip(pose.to_pixels(points), 0, pose.size))

        crossings = on_screen(_CROSSINGS)
        width = max(1.3, float(np.ptp(crossings[..., 0])) / 260)
        for line in (*crossings, *crossings.swapaxes(0, 1)):
            stroke(line.tolist(), width * 0.6, theme.faded(theme.GOLD, 0.8))
        for sequence in self._scene.sequences:
            points = on_screen([(space.column, space.row) for space in sequence.spaces]).tolist()
            stroke(points, width * 2.6, theme.GOLD)
        for space, colour in self._scene.chips.items():
            ring = on_screen(np.add(_RING, (space.column, space.row))).tolist()
            stroke(ring, width * 2, theme.WHITE, closed=True)
            stroke(ring, width * 1.2, theme.SIDES[colour].chip, closed=True)
