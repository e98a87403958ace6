"""Every number that the tracker's rules weigh their evidence by. A longer wait is surer, and later."""

# Hands, in seconds.

#: For which spaces that a hand has just left may still be unread.
SETTLING = 0.4
#: Without motion, after which whatever still hides spaces is taken to be staying.
RESTING = 1.0
#: After which a change is judged although hands are still moving.
PATIENCE = 3.0
#: Of motion at one space that take a hand. A space that is only being read again is back sooner.
FINGERTIPS = 0.6
#: Within which the spaces under one retreating arm come to rest.
TOGETHER = 0.7
#: Of hands over the board that are too few for two moves.
BRIEF_VISIT = 2.0
#: In which a hand carries a chip across the board. Two players' moves are further apart.
CARRYING = 1.15
#: Within which a chip that goes with the hand that brought it was only being held there.
HOVER = 2.5

# How long a change must last, in seconds.

#: A foul. A chip lifted to be flipped, or the start of a sweep, has moved on by then.
FOUL_WAIT = 1.2
#: A change that no hand accounts for: glare and shadows pass, chips stay.
HANDLESS_WAIT = 1.5
#: The same where a chip was seen being placed, which one odd reading should not undo.
TRUSTED_WAIT = 4.0

# Out of sight, in seconds.

#: In which two quick moves could be made.
BLIND_TURNS = 2.0
#: After which little is known of how one space came to change.
LONG_COVER = 3.5

# Clearing the board.

#: Seconds that may pass between two handfuls.
HANDFUL_PAUSE = 6.0
#: Seconds between single chips that are picked off the board. A turn with a Jack takes longer.
PICKING_PAUSE = 2.5
#: The share of the chips that must be gone before a board that is not bare counts as cleared.
MOSTLY_GONE = 0.7
#: Chips. That many can go in a few turns with Jacks, so it proves nothing while others remain.
FEW = 3
#: Seconds after which a still board can bring no new ruling, since every wait has run out.
LONGEST_WAIT = HANDFUL_PAUSE + PATIENCE

# Counts.

#: Spaces. A chip that reappears this near was slid or knocked there.
SLIDE_REACH = 2
#: New chips that show a table to be playing on, after what the game took for the win.
PLAYING_ON = 2
#: Moves to try when catching up. A real catch-up needs about one for each change, a hopeless one any number.
SEARCH_LIMIT = 2000

# The first reading.

#: Spaces that must have been read. With fewer, most moves would fall where the start is unknown.
START_SPACES = 50
#: Spaces that must have been read for an arm's arrival to end the wait.
NEARLY_READ = 85
#: Seconds without one more space being read, after which the rest is taken to be hidden for now.
START_WAIT = 1.0
#: The same while part of the board is outside the picture, as the tablet is probably still being aimed.
AIMING_WAIT = 3.0

# Troubling the players, in seconds.

#: For which a space in plain view must stay undecided.
UNSURE_WAIT = 2.0
#: For which a space must stay unread for any other cause. A player's arm seldom rests for longer.
UNREADABLE_WAIT = 4.0
#: For which camera and game must differ: time to put down a chip that was tapped in, or to lift one after Undo.
DIFFERS_WAIT = 3.0
