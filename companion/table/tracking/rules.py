"""The tracker's rules, in order. The first that gives a ruling decides, and then all are tried afresh.

A rule is a function from `Evidence` to a `Ruling` or None, and changes nothing. An empty ruling means "wait".
"""

from collections.abc import Callable

from companion.table.tracking import corrections, fouls, moves, sweep
from companion.table.tracking.evidence import Evidence, Ruling

Rule = Callable[[Evidence], Ruling | None]

#: A function's name is the rule's name, which `track --explain` prints and docs/tracking.md lists.
RULES: tuple[Rule, ...] = (
    # At once.
    sweep.board_cleared,
    corrections.agrees_with_game,
    corrections.under_last_arm,
    moves.chip_in_turn,
    # After the win.
    corrections.hidden_at_win,
    corrections.false_win,
    # When the hands have gone.
    sweep.perhaps_clearing,
    corrections.hidden_at_start,
    corrections.doubtful_chip,
    corrections.slid_chip,
    corrections.misread,
    moves.missed_move,
    moves.one_hand_one_move,
    moves.moves_in_turn,
    corrections.moved_chip,
    # When nothing legal explains it, and it has lasted.
    corrections.spill,
    moves.legal_part,
    corrections.move_too_many,
    corrections.recoloured_unseen,
    fouls.against_the_rules,
    # When no change is left.
    moves.jack_and_reply,
    fouls.no_hidden_move,
)


def first_ruling(seen: Evidence) -> tuple[str, Ruling] | None:
    """The deciding rule's name with its ruling, or None if there is nothing to do yet."""
    for rule in RULES:
        if ruling := rule(seen):
            return None if ruling is seen.ruling else (rule.__name__, ruling)
    return None
