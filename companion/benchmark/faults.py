"""Holds the events of a followed game against the moves that were really made."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from companion.game import Colour, Space
from companion.table import Corrected, Event, Placed, Removed, Warned, Won

#: A chip placed or taken, as (whether placed, its colour, its space).
ChipMove = tuple[bool, Colour, Space]


def faults(moves: Sequence[ChipMove], winner: Colour | None, events: Sequence[Event]) -> dict[str, int]:
    said = [(isinstance(e, Placed), e.colour, e.space) for e in events if isinstance(e, Placed | Removed)]
    right = sum(block.size for block in SequenceMatcher(None, said, moves, False).get_matching_blocks())
    winners = [event.colour for event in events if isinstance(event, Won)]
    return {
        "moves": len(moves),
        "false": len(said) - right,
        "missed": len(moves) - right,
        "corrections": sum(isinstance(event, Corrected) for event in events),
        "warnings": sum(isinstance(event, Warned) for event in events),
        "wrong_winner": int(winners != ([winner] if winner else [])),
    }
