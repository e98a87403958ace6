"""How rare each thing is that happens at a table. A cost is about minus the natural logarithm of a probability.

Costs add up along a story. A chip in turn, brought by its own side's arm, costs nothing.
"""

from typing import NamedTuple


class Waiting(NamedTuple):
    """The cost of something that is usually put right soon: at first, for each second that it lasts, and at most."""

    first: float
    rate: float = 0.0
    most: float = 0.0


#: Stories that differ by less are alike: neither is told until the other falls behind, or a player is asked.
NEAR = 1.5
#: Seconds that a turn takes, and for which a player may still be thinking about the chip that they put down.
TURN = 5.0
#: A story that is this far behind the best is forgotten.
HOPELESS = 12.0

# Moves.
JACK = 2.5
FIFTH_JACK = 5.0  # A deck has four with one eye.
OPEN_TURN = 1.6  # Another side than the one that seems due, where the turn is only a guess.
HIDDEN_MOVE = 3.0  # A side's move lies on a space that can't be read,
NOTHING_THERE = 6.0  # and more if those spaces then show none.
UNSEEN_TURN = 4.0  # Turns out of sight left no trace, as a chip and the Jack that took it.
MISSED_MOVE = 0.5  # A move shows late, and fits a turn that was skipped.
LATE_TURN = 3.0  # A side that was skipped plays after the next.
BEFORE_THE_WIN = 2.0  # A chip shows after the win, and fits no skipped turn.
STAND_IN = 2.5  # A coin or the like is played for a chip.
OTHER_SEATING = 1.0

# How badly a move fits what was seen.
HANDLESS = 4.0
SAME_ARM = 5.0  # One visit made the last move too.
SAME_CHIP = 3.0  # One visit lifted a chip of the colour that it played.
OTHER_SEAT, UNKNOWN_HAND = 3.0, 0.5  # The arm came from someone else's seat, or nobody can tell.
HASTE = 0.6  # For each second by which a move on the last one's space comes sooner than a turn takes.
SAME_SPACE = 1.0  # A chip goes where a Jack has just been.
AGAINST_THEIR_WORD = 2.5
NEVER_READ = 2.0  # The chip may have lain there since the start.
PAST_A_KNOCK = 3.0  # For each move made before the chips are back.
PAST_A_SLIP = 1.8  # For each move made while a chip is wrongly off the board or on it.
THROUGH_A_GAP = 8.0  # A Sequence runs through a chip that isn't there.

# Mishaps.
LIFTED = Waiting(1.5, 3.0, 9.0)
SET_DOWN = Waiting(4.5, 2.0, 7.0)
ROLLED = Waiting(1.5, 0.7, 3.5)
PUT_BACK = 2.5  # The most that the wait costs once it is over.
TAKE_BACK = 2.0
LATE_TAKE_BACK = 0.25  # For each second after the first few, as the next player's turn goes by.
LEFTOVER = 1.0  # A chip at the start of a game was the last game's.
MOVED_LAST, MOVED_NEAR, MOVED_FAR = 0.4, 2.5, 6.0
KNOCK, KNOCKED_TOO = 3.0, 0.5
MISREAD = 2.5
GLIMPSED = Waiting(4.0, 1.0, 5.0)  # What the arm of a move seems to have done besides.
FOREIGN_DISC = 2.5
ODD_CHIP = 2.0  # What was read as a chip is some other disc.
AT_THE_START, AT_A_BARE_START = 1.0, 3.0
OVERRULED = 1.0
CLEARING, PLAYING_ON = 0.3, 2.5  # A chip leaves the board after the win, or comes to it.
LEFT_AS_IT_LAY = 5.0

FOUL = 7.0
SECOND_THOUGHT = 2.0  # Less, for lifting the very chip that has just made a Sequence.
