"""A drawn game as a source of frames, with hands that come and go."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import assert_never

import cv2
import numpy as np

from calibration.pose import Floats, Pixels, project
from vision.drawn import steps as step
from vision.drawn.boards import RESOLUTION, print_board
from vision.drawn.camera import Light, Size, add_noise
from vision.drawn.conditions import Conditions
from vision.drawn.hands import Arm
from vision.drawn.paint import middle, paste, placing, turned
from vision.drawn.scene import LaidChip, Scene, Spot
from vision.frames import Frame

_OUT_OF_VIEW = 17 * RESOLUTION  # board pixels from its goal at which a hand starts and ends
_REACH, _DWELL, _PAUSE = 0.5, 0.35, 0.9  # seconds that a hand travels, that it stays, and between two moves


def _spot(space: str) -> Spot:
    return int(space[1:]) - 1, ord(space[0]) - ord("A")


@dataclass(frozen=True, eq=False)
class _Hand:
    arm: Arm
    at: Floats
    angle: float
    chip: LaidChip | None = None


class _Shoot:
    """Acts out steps, one picture at a time."""

    def __init__(self, seed: int, size: Size, fps: float, start: Sequence[str], conditions: Conditions) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.fps, self.conditions = fps, conditions
        self.scene = Scene(rng, print_board(rng, conditions.ground, conditions.folds), conditions, size)
        self.scene.lay_out(rng, start)
        self.arms = [Arm.sample(rng) for _ in range(4)]
        self.resting: list[_Hand] = []
        self.first_view = self.scene.view
        self._light(conditions)
        self.table = self.scene.draw()

    def _light(self, conditions: Conditions) -> None:
        centres = project(self.scene.view, self.scene.board.centres).reshape(-1, 2)
        self.light = Light.sample(self.rng, conditions, self.scene.size, centres)

    def _picture(self, *hands: _Hand) -> Pixels:
        picture, view = self.table.copy(), self.scene.view
        for hand in (*self.resting, *hands):
            hand.arm.cast_shadow(picture, view, hand.at, hand.angle)
            if hand.chip:
                sprite = self.scene.chip_set.sprite(hand.chip.colour, hand.chip.variant)
                paste(picture, sprite, view @ placing(middle(sprite), hand.at, 1.08))
            hand.arm.reach(picture, view, hand.at, hand.angle)
        return self.light.shine(picture)

    def _times(self, seconds: float) -> Floats:
        count = max(1, round(seconds * self.fps))
        return np.arange(1, count + 1) / count

    def wait(self, seconds: float) -> Iterator[Pixels]:
        picture = self._picture()
        return (picture for _ in self._times(seconds))

    def _move(self, hand: _Hand, to: Floats, seconds: float) -> Iterator[Pixels]:
        for share in (1 - np.cos(self._times(seconds) * np.pi)) / 2:
            yield self._picture(replace(hand, at=hand.at + (to - hand.at) * share + self.rng.normal(0, 0.8, 2)))

    def _set(self, spot: Spot, chip: LaidChip | None) -> None:
        self.scene.chips.pop(spot, None)
        if chip:
            self.scene.chips[spot] = chip
        self.table = self.scene.draw()

    def _visit(
        self, chip: LaidChip | None, *stops: tuple[Spot, Floats, bool], dwell: float = _DWELL
    ) -> Iterator[Pixels]:
        """A hand comes holding `chip` and goes from stop to stop. Where a stop says so, it swaps with the space."""
        angle = self.rng.uniform(0, 2 * np.pi)
        arm, away = self.arms[self.rng.integers(len(self.arms))], turned((0, _OUT_OF_VIEW), angle)
        hand = _Hand(arm, stops[0][1] + away, angle, chip)
        for spot, at, swaps in stops:
            yield from self._move(hand, at, _REACH)
            hand = replace(hand, at=at)
            yield from self._move(hand, at, dwell)
            if swaps:
                lifted = self.scene.chips.get(spot)
                self._set(spot, hand.chip and replace(hand.chip, at=at, variant=hand.chip.variant + 1))
                hand = replace(hand, chip=lifted)
        yield from self._move(hand, hand.at + away, _REACH)

    def _carry(self, origin: str, space: str) -> Iterator[Pixels]:
        chip = self.scene.chips[_spot(origin)]
        goal = self.scene.chip_for(self.rng, chip.colour, _spot(space)).at
        return self._visit(None, (_spot(origin), chip.at, True), (_spot(space), goal, True))

    def _shift(self, views: Iterable[Floats]) -> Iterator[Pixels]:
        for self.scene.view in views:
            self.table = self.scene.draw()
            yield np.asarray(cv2.blur(self._picture(), (7, 5)), np.uint8)

    def _bump(self) -> Iterator[Pixels]:
        centre, view = np.array(self.scene.size) / 2, self.scene.view
        shift, angle = self.rng.uniform(-0.03, 0.03, 2) * centre * 2, self.rng.uniform(-0.04, 0.04)
        goal = placing(centre, centre + shift, self.rng.uniform(0.93, 0.98), angle) @ self.first_view
        return self._shift(view + (goal - view) * share for share in self._times(0.4))

    def _turn(self) -> Iterator[Pixels]:
        centre, view = self.scene.outline.mean(axis=0), self.scene.view
        self.first_view = self.first_view @ placing(centre, centre, 1, np.pi)
        return self._shift(view @ placing(centre, centre, 1, np.pi * share) for share in self._times(1.6))

    def _sweep(self) -> Iterator[Pixels]:
        for row, centres in enumerate(self.scene.board.centres):
            self.scene.chips = {spot: chip for spot, chip in self.scene.chips.items() if spot[0] > row}
            self.table = self.scene.draw()
            yield from self._move(_Hand(self.arms[0], centres[0], -np.pi / 2), centres[0] + (0, RESOLUTION), 0.2)

    def _rest_arm(self, steps: Sequence[step.Step]) -> Iterator[Pixels]:
        hand = _Hand(self.arms[0], self.scene.board.centres[3, 0] - (RESOLUTION / 2, 0), 0)
        away = hand.at + np.array([0, _OUT_OF_VIEW])
        yield from self._move(replace(hand, at=away), hand.at, _REACH)
        self.resting.append(hand)
        yield from self.act((step.Wait(1), *steps))
        self.resting.pop()
        yield from self._move(hand, away, _REACH)

    def _act_out(self, action: step.Step) -> Iterator[Pixels]:
        match action:
            case step.Put(colour, space) | step.Hover(colour, space):
                chip, puts = self.scene.chip_for(self.rng, colour, _spot(space)), isinstance(action, step.Put)
                return self._visit(chip, (_spot(space), chip.at, puts), dwell=_DWELL if puts else 3)
            case step.Take(space):
                return self._visit(None, (_spot(space), self.scene.chips[_spot(space)].at, True))
            case step.Slide(origin, space):
                return self._carry(origin, space)
            case step.Flip(space):
                return self._carry(space, space)
            case step.Wait(seconds):
                return self.wait(seconds)
            case step.Bump():
                return self._bump()
            case step.Turn():
                return self._turn()
            case step.Lamp():
                warmth, brightness = self.rng.uniform(-0.3, 0.7), self.rng.uniform(0.55, 1.05)
                self._light(replace(self.conditions, warmth=warmth, brightness=brightness, glare=0.25))
                return self.wait(0.3)
            case step.Sweep():
                return self._sweep()
            case step.CoverLens():
                dark = np.full_like(self.table, 9)
                return (dark for _ in self.act((step.Wait(1.5), *action.steps)))
            case step.RestArm():
                return self._rest_arm(action.steps)
            case _:
                assert_never(action)

    def act(self, steps: Iterable[step.Step]) -> Iterator[Pixels]:
        for action in steps:
            yield from self._act_out(action)
            if not isinstance(action, step.Wait):
                yield from self.wait(_PAUSE)


class Film:
    """The same arguments always give the same frames. `start` is a board of chips that are already down."""

    live = False

    def __init__(
        self,
        steps: Iterable[step.Step],
        seed: int = 0,
        size: Size = (1280, 720),
        fps: float = 15,
        start: Sequence[str] | None = None,
        conditions: Conditions | None = None,
    ) -> None:
        self.steps, self.seed, self.size, self.fps = steps, seed, size, fps
        self.start, self.conditions = start or (), conditions or Conditions()
        self._closed = False

    def frames(self) -> Iterator[Frame]:
        shoot = _Shoot(self.seed, self.size, self.fps, self.start, self.conditions)
        sensor = np.random.default_rng(self.seed)
        for index, picture in enumerate(shoot.act(chain([step.Wait(1.5)], self.steps, [step.Wait(1)]))):
            if self._closed:
                return
            yield Frame(add_noise(sensor, picture, self.conditions.noise), index / self.fps)

    def close(self) -> None:
        self._closed = True
