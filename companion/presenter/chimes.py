"""The app's sounds, as notes that any device can play. Each differs from the others in pitch, length and direction."""

from companion.presenter.cues import Chime
from companion.table import Event, Placed, Removed, SequenceMade, TableView, Warned, Won

GOOD_VIEW_CHIME = Chime((660, 990), 0.18)
LISTENING = Chime((880,), 0.1)
TICK = Chime((1400,), 0.03, volume=0.12)
SEQUENCE = Chime((523, 659, 784), 0.11)
WIN = Chime((523, 659, 784, 1047, 784, 1047, 1319), 0.13)
FOUL = Chime((330, 233), 0.25)


def chime_for(event: Event, view: TableView) -> Chime | None:
    match event:
        case Placed() | Removed() if event.rule:  # Whoever tapped a move in can see that it is there.
            return TICK
        case SequenceMade() if not view.winner:
            return SEQUENCE
        case Won():
            return WIN
        case Warned():
            return FOUL
    return None
