"""A drawn game as a source of frames, with hands that come and go."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import assert_never

import cv2
import numpy as np

from calibration.pose import BoardPose, Floats, Pixels, project
from vision.drawn import steps as step
from vision.drawn.boards import RESOLUTION, print_board
from vision.drawn.camera import Light, Size, Viewpoint, add_noise, distort, distort_points
from vision.drawn.conditions import Conditions
from vision.drawn.hands import DrawnArm
from vision.drawn.paint import placing, turned
from vision.drawn.restless import RestlessCamera, Unrest
from vision.drawn.scene import LaidChip, Scene, Spot
from vision.frames import Frame

_OUT_OF_VIEW = 17 * RESOLUTION  # board pixels from its goal at which a hand starts and ends
_HIGHEST = 2 * RESOLUTION  # board pixels above the table at which a raised hand travels
_REACH, _DWELL, _PAUSE = 0.5, 0.35, 0.9  # seconds that a hand travels, that it stays, and between two moves


def _spot(space: str) -> Spot:
    return int(space[1:]) - 1, ord(space[0]) - ord("A")


@dataclass(frozen=True, eq=False)
class _Hand:
    arm: DrawnArm
    at: Floats
    angle: float
    chip: LaidChip | None = None
    height: float = 0  # board pixels


class _Shoot:
    """Acts out steps, one picture at a time."""

    def __init__(self, seed: int, size: Size, fps: float, start: Sequence[str], conditions: Conditions) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.fps, self.conditions = fps, conditions
        self.scene = Scene(rng, print_board(rng, conditions.ground, conditions.folds), conditions, size)
        self.scene.lay_out(rng, start)
        self.arms = [DrawnArm.sample(rng, conditions.raised_arms) for _ in range(4)]
        self.resting: list[_Hand] = []
        #: The angle from which each chip was brought. Whoever played a chip is the one who moves it.
        self.seats: dict[Spot, float] = {}
        self.first_view = self.scene.view
        self._light(conditions)
        self._draw()

    def _draw(self) -> None:
        self.table, self.gloss = self.scene.draw(), self.scene.gloss()

    @property
    def centres(self) -> Floats:
        return distort_points(project(self.scene.view, self.scene.board.centres), self.conditions.lens, self.scene.size)

    def _light(self, conditions: Conditions) -> None:
        centres = project(self.scene.view, self.scene.board.centres).reshape(-1, 2)
        self.light = Light.sample(self.rng, conditions, self.scene.size, centres)

    def _picture(self, *hands: _Hand) -> Pixels:
        picture, scene = self.table.copy(), self.scene
        covered = None if self.gloss is None else np.zeros_like(self.gloss)
        for hand in (*self.resting, *hands):
            chip = scene.chip_set.sprite(hand.chip.colour, hand.chip.variant) if hand.chip else None
            hand.arm.cast_shadow(picture, scene.view, hand.at, hand.angle)
            hand.arm.reach(picture, scene.viewpoint, hand.at, hand.angle, covered, hand.height, chip)
        gloss = None if self.gloss is None or covered is None else np.minimum(self.gloss, 255 - covered)
        return distort(self.light.shine(picture, gloss), self.conditions.lens)

    def _times(self, seconds: float) -> Floats:
        count = max(1, round(seconds * self.fps))
        return np.arange(1, count + 1) / count

    def wait(self, seconds: float) -> Iterator[Pixels]:
        picture = self._picture()
        return (picture for _ in self._times(seconds))

    def _move(self, hand: _Hand, to: Floats, seconds: float) -> Iterator[Pixels]:
        for share in (1 - np.cos(self._times(seconds) * np.pi)) / 2:
            at = hand.at + (to - hand.at) * share + self.rng.normal(0, 0.8, 2)
            arc = min(float(np.linalg.norm(to - hand.at)) / 4, _HIGHEST) * np.sin(share * np.pi)
            yield self._picture(replace(hand, at=at, height=arc))

    def _set(self, spot: Spot, chip: LaidChip | None) -> None:
        self.scene.chips.pop(spot, None)
        if chip:
            self.scene.chips[spot] = chip
        self._draw()

    def _visit(
        self, chip: LaidChip | None, *stops: tuple[Spot, Floats, bool], dwell: float = _DWELL
    ) -> Iterator[Pixels]:
        """A hand comes holding `chip` and goes from stop to stop. Where a stop says so, it swaps with the space."""
        angle = self.rng.uniform(0, 2 * np.pi)
        if len(stops) > 1:
            angle = self.seats.get(stops[0][0], angle)
        self.seats[stops[-1][0]] = angle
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

    def _shift(self, viewpoints: Iterable[Viewpoint]) -> Iterator[Pixels]:
        for self.scene.viewpoint in viewpoints:
            self._draw()
            yield np.asarray(cv2.blur(self._picture(), (7, 5)), np.uint8)

    def _pan(self, goal: Floats, seconds: float) -> Iterator[Pixels]:
        start = self.scene.viewpoint
        return self._shift(replace(start, view=start.view + (goal - start.view) * t) for t in self._times(seconds))

    def _nudged(self) -> Floats:
        centre = np.array(self.scene.size) / 2
        shift, angle = self.rng.uniform(-0.03, 0.03, 2) * centre * 2, self.rng.uniform(-0.04, 0.04)
        return placing(centre, centre + shift, self.rng.uniform(0.93, 0.98), angle) @ self.first_view

    def _averted(self) -> Floats:
        """A view with the board well out of the frame, to one side or below."""
        centre, way = np.array(self.scene.size) / 2, ((1, 0), (-1, 0), (0, 1))[self.rng.integers(3)]
        shift = (way + self.rng.uniform(-0.15, 0.15, 2)) * centre * 2
        return placing(centre, centre + shift, 1, self.rng.uniform(-0.2, 0.2)) @ self.first_view

    def _swing(self, goal: Floats) -> Iterator[Pixels]:
        yield from self._pan((self.scene.view + goal) / 2, 0.7)
        yield from self.wait(self.rng.uniform(0.3, 1))
        yield from self._pan(goal, 0.7)

    def _lift(self, seconds: float) -> Iterator[Pixels]:
        yield from self._pan(self._averted(), 0.6)
        yield from self.wait(seconds)
        yield from self._swing(self._nudged())

    def _turn(self) -> Iterator[Pixels]:
        centre, start = self.scene.outline.mean(axis=0), self.scene.viewpoint
        self.first_view = self.first_view @ placing(centre, centre, 1, np.pi)
        return self._shift(start.moved(placing(centre, centre, 1, np.pi * share)) for share in self._times(1.6))

    def _sweep(self) -> Iterator[Pixels]:
        for row, centres in enumerate(self.scene.board.centres):
            self.scene.chips = {spot: chip for spot, chip in self.scene.chips.items() if spot[0] > row}
            self._draw()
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
                return self._pan(self._nudged(), 0.4)
            case step.Swing():
                self.scene.viewpoint = replace(self.scene.viewpoint, view=self._averted())
                return self._swing(self.first_view)
            case step.Lift(seconds):
                return self._lift(seconds)
            case step.TurnBoard():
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
        camera: Unrest | None = None,
    ) -> None:
        self.steps, self.seed, self.size, self.fps = steps, seed, size, fps
        self.start, self.conditions = start or (), conditions or Conditions()
        self.camera = camera or Unrest()
        self._closed = False
        self._pose: Callable[[], BoardPose] | None = None

    @property
    def pose(self) -> BoardPose | None:
        """Where the board truly is in the latest frame."""
        return self._pose() if self._pose else None

    def frames(self) -> Iterator[Frame]:
        shoot = _Shoot(self.seed, self.size, self.fps, self.start, self.conditions)
        sensor = np.random.default_rng(self.seed)
        recorder = RestlessCamera(sensor.spawn(1)[0], self.camera, self.size, self.fps)
        self._pose = lambda: BoardPose.through(project(recorder.shake, shoot.centres), self.size)
        steps = iter(self.steps)
        first = list(islice(steps, 1))
        opening = [] if first == [step.Swing()] else [step.Wait(1.5)]
        for index, picture in enumerate(shoot.act(chain(opening, first, steps, [step.Wait(1)]))):
            if self._closed:
                return
            time = index / self.fps
            yield Frame(add_noise(sensor, recorder.record(picture, time), self.conditions.noise), time)

    def close(self) -> None:
        self._closed = True
