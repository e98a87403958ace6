"""The rules of Sequence, with nothing but the standard library.

- `Game` holds the moves. `push` and `pop` change it; score, locks, turn, dead cards and threats follow from them.
- `Game.from_board(rows)` scores a photo, and `could_be_fewer` names the sides whose history might have scored less.
- `setups_for(players)` gives the teams, seating, cards and target.
- `load_record`, `parse_record` and `format_record` read and write records.

docs/api.md names what is public. The other names here serve the rest of the project.
"""

from companion.game.board import CARDS, CORNERS, RANKS, SPACES, Card, Chips, Colour, Space, Suit, board_of, chips_of
from companion.game.game import Game, Threat
from companion.game.moments import Moment, MomentKind, deciding_moments, deeds, moments
from companion.game.moves import (
    ChipLocked,
    CornerIsFree,
    GameOver,
    IllegalMove,
    Move,
    NoSuchFive,
    NothingToRemove,
    NotInPlay,
    OwnChip,
    Pass,
    Pick,
    Place,
    Remove,
    SpaceCovered,
)
from companion.game.record_text import RecordError
from companion.game.records import Record, format_record, load_record, parse_move, parse_record
from companion.game.sentences import (
    as_sentence,
    caveats,
    counted,
    describe_five,
    describe_move,
    describe_score,
    describe_sequence,
)
from companion.game.sequences import FIVES, OpenRun, Sequence
from companion.game.setup import DEALER_CUT, HAND_SIZES, CannotSeat, Setup, sequences_to_win, setups_for

__all__ = [
    "CARDS",
    "CORNERS",
    "DEALER_CUT",
    "FIVES",
    "HAND_SIZES",
    "RANKS",
    "SPACES",
    "CannotSeat",
    "Card",
    "ChipLocked",
    "Chips",
    "Colour",
    "CornerIsFree",
    "Game",
    "GameOver",
    "IllegalMove",
    "Moment",
    "MomentKind",
    "Move",
    "NoSuchFive",
    "NotInPlay",
    "NothingToRemove",
    "OpenRun",
    "OwnChip",
    "Pass",
    "Pick",
    "Place",
    "Record",
    "RecordError",
    "Remove",
    "Sequence",
    "Setup",
    "Space",
    "SpaceCovered",
    "Suit",
    "Threat",
    "as_sentence",
    "board_of",
    "caveats",
    "chips_of",
    "counted",
    "deciding_moments",
    "deeds",
    "describe_five",
    "describe_move",
    "describe_score",
    "describe_sequence",
    "format_record",
    "load_record",
    "moments",
    "parse_move",
    "parse_record",
    "sequences_to_win",
    "setups_for",
]
