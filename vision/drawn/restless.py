"""What a real camera in a real room does to a film from one frame to the next."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.pose import Floats, Pixels
from vision.drawn.camera import Size, add_blotches, banding
from vision.drawn.paint import Rng, placing

_SWAY, _TREMOR, _KNOCK = 0.006, 0.0008, 0.008  # of the frame's width, at a strength of 1
_KNOCKS_APART, _KNOCK_FADES, _KNOCK_RATE = 6.0, 0.25, 6.0  # seconds on average, seconds, and hertz
_BAND_DEPTH, _SHADOW_DEPTH = 0.2, 0.35  # shares of the light
_EVENING, _BLOTCHES = 0.7, 4.5  # the share of light left, and grey levels
_ANSWERS_IN = 0.35  # seconds that exposure, white balance and focus lag behind the scene
_ADAPTS_IN = 3.0  # seconds after which a changed scene is the usual one
_CELLS = (64, 36)  # light and its metering vary slowly


@dataclass(frozen=True)
class Unrest:
    """The strength of each trouble, with 1 for an ordinary dose. The default camera is perfectly still."""

    sway: float = 0  # a slow drift to and fro, as on a soft stand
    tremor: float = 0  # about a pixel, anew in each frame
    knocks: float = 0  # the table is knocked every few seconds, and the picture rings
    bands: float = 0  # a lamp's flicker, rolling down the frame
    grain: float = 0  # evening light, with grain and blotches of colour
    auto: float = 0  # exposure, white balance and focus answer each arm
    shadows: float = 0  # people's soft shadows drift over the board


RESTLESS = Unrest(1, 1, 1, 1, 1, 1, 1)


class _Drift:
    """Smooth random motions of about unit spread."""

    def __init__(self, rng: Rng, count: int, slowest: float, fastest: float) -> None:
        self._rates, self._phases = rng.uniform(slowest, fastest, (count, 4)), rng.random((count, 4))

    def at(self, time: float) -> Floats:
        return np.asarray(np.sin(2 * np.pi * (self._rates * time + self._phases)).sum(axis=1) / np.sqrt(2))


class RestlessCamera:
    """Passes a film's pictures, in order, through a camera."""

    def __init__(self, rng: Rng, camera: Unrest, size: Size, fps: float) -> None:
        self._rng, self._camera, self._size, self._fps = rng, camera, size, fps
        self._sway, self._shadows = _Drift(rng, 3, 0.1, 0.7), _Drift(rng, 4, 0.03, 0.25)
        self._band_count, self._band_rate = rng.uniform(2, 6), rng.uniform(0.4, 2.5)
        self._knock, self._knocked_at = np.zeros(3), 0.0
        self._next_knock = rng.uniform(1, _KNOCKS_APART)
        self._usual: Floats | None = None
        self._gains, self._defocus = np.ones(3), 0.0
        #: The homography by which the last picture was shaken.
        self.shake: Floats = np.eye(3)

    def record(self, picture: Pixels, time: float) -> Pixels:
        camera = self._camera
        if camera.auto:
            picture = self._answered(picture)
        if camera.bands or camera.shadows or camera.grain:
            picture = self._lit(picture, time)
        if camera.sway or camera.tremor or camera.knocks:
            self.shake = self._shake(time)
            shaken = cv2.warpAffine(picture, self.shake[:2], self._size, borderMode=cv2.BORDER_REPLICATE)
            picture = np.asarray(shaken, np.uint8)
        return add_blotches(self._rng, picture, _BLOTCHES * camera.grain) if camera.grain else picture

    def _shake(self, time: float) -> Floats:
        rng, camera = self._rng, self._camera
        if time >= self._next_knock:
            self._next_knock = time + _KNOCKS_APART * rng.uniform(0.3, 1.7)
            self._knock, self._knocked_at = rng.normal(0, 1, 3), time
        since = time - self._knocked_at
        ringing = np.exp(-since / _KNOCK_FADES) * np.cos(2 * np.pi * _KNOCK_RATE * since)
        motion = (
            camera.sway * _SWAY * self._sway.at(time)
            + camera.tremor * _TREMOR * rng.normal(0, 1, 3)
            + camera.knocks * _KNOCK * ringing * self._knock
        )
        centre = np.array(self._size) / 2
        return placing(centre, centre + motion[:2] * self._size[0], 1, motion[2] / 2)

    def _lit(self, picture: Pixels, time: float) -> Pixels:
        camera, (across, down) = self._camera, np.meshgrid(*(np.linspace(0, 1, cells) for cells in _CELLS))
        phase = 2 * np.pi * self._band_rate * time
        bands = banding(_CELLS[1], _BAND_DEPTH * camera.bands, self._band_count, phase)
        level = np.ones_like(across) * bands[:, None] * _EVENING**camera.grain
        for x, y in np.array([(0.35, 0.35), (0.65, 0.7)]) + self._shadows.at(time).reshape(2, 2) * 0.1:
            reach = np.hypot((across - x) / 0.15, (down - y) / 0.28)
            level *= 1 - _SHADOW_DEPTH * camera.shadows / (1 + reach**8)
        gain = cv2.resize(cv2.convertScaleAbs(np.maximum(level, 0), alpha=255), self._size)
        return np.asarray(cv2.multiply(picture, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR), scale=1 / 255), np.uint8)

    def _answered(self, picture: Pixels) -> Pixels:
        """The camera meters the middle of the frame, and hunts for focus while that differs from the usual."""
        width, height = _CELLS
        metered = cv2.resize(picture, _CELLS)[height // 4 : -height // 4, width // 4 : -width // 4] + 1.0
        usual = metered if self._usual is None else self._usual
        self._usual = usual + (metered - usual) / (_ADAPTS_IN * self._fps)
        gains = np.clip(usual.mean(axis=(0, 1)) / metered.mean(axis=(0, 1)), 0.7, 1.4) ** self._camera.auto
        defocus = self._camera.auto * min(float(np.abs(metered / usual - 1).mean()) * 12, 2) * self._size[0] / 1280
        step = min(1, 1 / (_ANSWERS_IN * self._fps))
        self._gains += (gains - self._gains) * step
        self._defocus += (defocus - self._defocus) * step
        soft = cv2.GaussianBlur(picture, (0, 0), self._defocus) if self._defocus > 0.3 else picture
        return np.asarray(cv2.transform(soft, np.diag(self._gains)), np.uint8)
