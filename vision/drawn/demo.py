"""The game that the demo plays: blue wins 2-1, with a corner Sequence, and green uses a one-eyed Jack."""

from vision.drawn.camera import Size
from vision.drawn.conditions import Conditions
from vision.drawn.film import Film
from vision.drawn.steps import Bump, Hover, Put, Step, Take

DEMO_STEPS: tuple[Step, ...] = (
    *(Put("B", "C8"), Put("G", "G3"), Put("B", "D7"), Put("G", "G4"), Put("B", "B9")),
    Take("D7"),
    *(Put("B", "E6"), Put("G", "G5")),
    Hover("B", "G6"),
    *(Put("B", "D7"), Put("G", "G6"), Put("B", "E5")),
    Bump(),
    *(Put("G", "G2"), Put("B", "E4"), Put("G", "I8"), Put("B", "E3"), Put("G", "B4"), Put("B", "E2")),
)


def demo_film(size: Size = (1280, 720)) -> Film:
    return Film(DEMO_STEPS, seed=4, size=size, conditions=Conditions(warmth=0.1, brightness=1, chip_depth=0.2))
