"""What an arm says about who made a change. None of it is proof, since people reach for each other."""

import math

from companion.game import Colour, Place
from companion.table.match.log import Glimpse, MoveLog
from companion.table.tracking import costs

#: Degrees by which two reaches from one seat differ, as a standard deviation.
_SPREAD = 24.0
#: Seconds. An arm that stays for longer may be two, one after the other.
_ONE_VISIT = 2.5
#: Seconds within which a hand that can't be traced to a seat is the arm that was just there, lost for a moment.
_SAME_HAND = 1.0
#: The moves whose arms show where each side sits: three rounds of six players.
_REMEMBERED = 18


def one_visit(one: Glimpse | None, other: Glimpse) -> bool:
    if one is None or one.arm is None or other.arm is None:
        return False
    apart = abs(one.time - other.time)
    return apart < _ONE_VISIT if one.arm == other.arm else apart < _SAME_HAND and None in (one.seat, other.seat)


def made_last_move(log: MoveLog, glimpse: Glimpse) -> bool:
    return bool(log.entries) and one_visit(log.entries[-1].glimpse, glimpse)


def as_one_person(one: Glimpse | None, other: Glimpse) -> float:
    """The cost of two changes being one person's work."""
    alike = 1.0 if one_visit(one, other) else _likeness(one, other)
    return costs.UNKNOWN_HAND if alike is None else -math.log(max(alike, math.exp(-costs.OTHER_SEAT)))


def as_side(log: MoveLog, side: Colour, glimpse: Glimpse) -> float:
    """The cost of a change being this side's work, by how often each side's arms have come from that seat."""
    own = others = math.exp(-costs.OTHER_SEAT)
    for entry in log.entries[-_REMEMBERED:]:
        if isinstance(entry.move, Place) and (alike := _likeness(entry.glimpse, glimpse)):
            own, others = (own + alike, others) if entry.move.colour is side else (own, others + alike)
    return min(max(math.log(others / own), 0.0), costs.OTHER_SEAT)


def _likeness(one: Glimpse | None, other: Glimpse) -> float | None:
    """From 1 for the same seat down to 0."""
    if one is None or one.seat is None or other.seat is None:
        return None
    return math.exp(-((((one.seat - other.seat + 180) % 360 - 180) / _SPREAD) ** 2) / 2)
