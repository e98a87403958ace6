"""What each ruling on a change does to the game. The judge decides when the evidence is in."""

from collections.abc import Iterator

from companion.game import Colour, Place, Remove, Space
from companion.table.catch_up import explain
from companion.table.changes import Change, ChangeTracker
from companion.table.ledger import Entry, Ledger
from companion.table.misreads import may_be_flip, undone_move
from companion.table.referee import FoulCode
from companion.table.scorekeeper import Scorekeeper
from companion.table.sides import admit, other_seatings, reversed_order

#: Spaces. An arm hides at least this many; fewer that have long been unread are glare, and excuse no missing move.
ARM_SPACES = 4
#: The fouls that leave the game with a chip that the board lacks, though no Sequence holds it there.
_MISMATCHES = (FoulCode.OWN_CHIP_REMOVED, FoulCode.CHIP_REPLACED)


class Rulings:
    def __init__(self, keeper: Scorekeeper, tracker: ChangeTracker) -> None:
        self._keeper, self._tracker = keeper, tracker
        #: Moves that came out of turn while part of the board, and perhaps the missing move, was hidden.
        self.excused: list[Entry] = []
        #: For each chip withdrawn as a misread, the ledger that still held it, in case the misread was its going.
        self._withdrawn: dict[Space, Ledger] = {}

    @property
    def due(self) -> Colour | None:
        """The side that must move next. Any may after a foul that could have been meant as a turn."""
        keeper = self._keeper
        played = len(keeper.ledger.entries)
        if any(foul.after == played and foul.code is not FoulCode.OUT_OF_TURN for foul in keeper.fouls.values()):
            return None
        return keeper.ledger.due

    def find_moves(self, changes: list[Change]) -> tuple[Ledger, list[Entry]] | None:
        """The changes as legal moves, with the seating that makes them so."""
        for seated in self._seatings(changes):
            due = self.due and seated.game.turn
            blinks = [blink for blink in self._tracker.blinks.values() if not may_be_flip(seated, blink)]
            if blinks and (entries := explain(seated, [*blinks, *changes], due)):
                return seated, entries
            if entries := explain(seated, changes, due):
                return seated, entries
        return None

    def play(self, changes: list[Change]) -> bool:
        """Plays the changes as moves if they are legal in some order."""
        keeper, found = self._keeper, self.find_moves(changes)
        if found is None:
            return False
        seated, entries = found
        for index, entry in enumerate(entries):
            if not self._record(seated if index == 0 else keeper.ledger, entry):
                return True
        for change in changes:
            self._tracker.accept(change)
        self._tracker.blinks.clear()
        if any(entry.unseen for entry in entries):
            self.doubt_the_turn()
        if entries[-1].doubtful:
            keeper.ledger = keeper.ledger.opened()
        self._let_old_fouls_stand()
        return True

    def fill_gap(self, change: Change) -> bool:
        """Enters a change as the move that a skipped side made out of sight, or made late, if it can be that."""
        ledger, space = self._keeper.ledger, change.space
        old, last = ledger.game.chips.get(space), ledger.last_on(space)
        for gap in ledger.gaps:
            time = ledger.entries[gap.index].time
            late = gap.index == len(ledger.entries) - 1 and not old and ledger.game.turn not in (None, change.chip)
            if (last is not None and last >= gap.index) or not (change.hidden <= time or late):
                continue
            for side in gap.skipped:
                entry = Entry(Remove(side, space) if old else Place(side, space), min(time, change.rested), unseen=True)
                if (old or side == change.chip) and (filled := ledger.inserted(gap.index, entry)):
                    self._keeper.record(filled, entry)
                    self.doubt_the_turn()
                    if not (old and change.chip):  # Otherwise the new chip there is still to be ruled on.
                        self._tracker.accept(change)
                    return True
        return False

    def doubt_the_turn(self) -> None:
        """Out of sight a chip may have been placed and taken again, which with three sides shifts the turn."""
        self.excused.clear()
        if len(self._keeper.game.sides) == 3:
            self._keeper.ledger = self._keeper.ledger.opened()

    def add_to_start(self, change: Change, chip: Colour) -> None:
        """A space that was hidden from the start turns out to hold a chip."""
        seated = admit(self._keeper.ledger, self._keeper.settings, chip, insist=self._strays(chip) > 1)
        if seated is None or change.space.is_corner:
            self.referee(change)
            return
        self._keeper.amend(seated.with_start_chip(change.space, chip).opened(), unread=change.space)
        self._tracker.accept(change)

    def correct(self, change: Change) -> None:
        """Makes the game agree with the picture, by withdrawing what it had wrong."""
        keeper, ledger = self._keeper, self._keeper.ledger
        if not change.touched and change.space in ledger.game.chips:
            self._withdrawn.setdefault(change.space, ledger)
        if restored := self.restoring(change):
            amended = restored
            del self._withdrawn[change.space]
        elif change.chip is None:
            amended = ledger.without_chip(change.space)
        elif change.space not in ledger.game.chips and (removal := undone_move(ledger, change)) is not None:
            amended = ledger.spliced(removal, 1)
        elif not change.space.is_corner and (seated := admit(ledger, keeper.settings, change.chip)):
            amended = seated.with_chip(change.space, change.chip, doubtful=not change.touched)
        else:
            self.referee(change)
            return
        foul = keeper.fouls.get(change.space)
        taken_back = foul is not None and foul.code is FoulCode.OUT_OF_TURN
        keeper.amend(amended if taken_back else amended.opened())
        self._tracker.accept(change)

    def restoring(self, change: Change) -> Ledger | None:
        """If a chip that went with no hand near has come back the same way, the ledger with it in its old place."""
        ledger, earlier = self._keeper.ledger, self._withdrawn.get(change.space)
        if earlier is None or change.chip is None or change.chip not in ledger.game.sides:
            return None
        if change.touched and change.space not in ledger.game.chips:
            return None
        if earlier.game.chips[change.space] != change.chip:
            return None
        if change.space in ledger.game.chips:
            ledger = ledger.without_chip(change.space)
        index = earlier.last_on(change.space)
        if index is None:
            return ledger.with_start_chip(change.space, change.chip)
        return ledger.inserted(index, earlier.entries[index])

    def slide(self, gone: Change, new: Change) -> None:
        keeper = self._keeper
        just_played = keeper.ledger.last_on(gone.space) == len(keeper.ledger.entries) - 1
        if gone.space in keeper.game.locked and not just_played:
            keeper.warn(FoulCode.LOCKED_CHIP_REMOVED, gone.space, keeper.game.chips[gone.space])
        elif new.chip and new.space.is_corner:
            keeper.amend(keeper.ledger.without_chip(gone.space).opened())
            keeper.warn(FoulCode.CHIP_ON_CORNER, new.space, new.chip)
        else:
            keeper.amend(keeper.ledger.with_chip_moved(gone.space, new.space))
        self._tracker.accept(gone)
        self._tracker.accept(new)

    def referee(self, change: Change) -> None:
        """Rules on a change that is no legal move of the side whose turn it is."""
        keeper, game, space, chip = self._keeper, self._keeper.game, change.space, change.chip
        old = game.chips.get(space)
        if chip and space.is_corner:
            keeper.warn(FoulCode.CHIP_ON_CORNER, space, chip)
        elif old and chip:
            keeper.warn(FoulCode.CHIP_REPLACED, space, chip, old)
        elif old and space in game.locked:
            keeper.warn(FoulCode.LOCKED_CHIP_REMOVED, space, old)
        elif old and (change.covered or self._move_may_be_hidden(change)):
            self._play_out_of_turn(keeper.ledger, Remove(game.side_after(old), space), change)
        elif old:
            keeper.warn(FoulCode.OWN_CHIP_REMOVED, space, old)
        elif chip and (seated := self._seating_for([change])):
            if not self._play_out_of_turn(seated, Place(chip, space), change):
                return
        elif chip:
            keeper.warn(FoulCode.COLOUR_NOT_IN_PLAY, space, chip)
        self._tracker.accept(change)

    def review_excuses(self) -> None:
        """Warns of a move out of turn after all, once everything that was hidden has shown no missing move."""
        latest = self.excused[-1]
        if any(since <= latest.time for since in self._tracker.hidden.values()):
            return
        ledger, only = self._keeper.ledger, len(self.excused) == 1
        self.excused.clear()
        if only and ledger.entries[-1:] == (latest,) and ledger.gaps and isinstance(latest.move, Place):
            gap = ledger.gaps[-1]
            # Two skipped turns may have cancelled out, as a chip and the Jack that took it.
            if gap.index == len(ledger.entries) - 1 and len(gap.skipped) == 1:
                self._keeper.warn(FoulCode.OUT_OF_TURN, latest.move.space, latest.move.colour, gap.skipped[0])

    def _play_out_of_turn(self, seated: Ledger, move: Place | Remove, change: Change) -> bool:
        keeper, entry, due = self._keeper, change.entry(move), seated.game.turn
        hidden = self._move_may_be_hidden(change)
        turned = None if change.covered or hidden else reversed_order(seated, move.colour)
        if not self._record(turned or seated, entry):
            return False
        if change.covered:
            keeper.ledger = keeper.ledger.opened()
        elif hidden:
            self.excused.append(entry)
        elif not turned and due not in (None, move.colour):
            keeper.warn(FoulCode.OUT_OF_TURN, move.space, move.colour, due)
        return True

    def _move_may_be_hidden(self, change: Change) -> bool:
        entries = self._keeper.ledger.entries
        hidden = [since for since in self._tracker.hidden.values() if since <= change.rested]
        return len(hidden) >= ARM_SPACES or any(not entries or since >= entries[-1].time for since in hidden)

    def _record(self, base: Ledger, entry: Entry) -> bool:
        """Plays a move, unless it would score through a chip that a foul has taken off the board.

        The foul is then let stand, and the move is left to be ruled on again.
        """
        keeper = self._keeper
        through = {space for made in base.then(entry).game.sequences_since(base.game) for space in made.spaces}
        for space in through - base.game.locked:
            if space in keeper.fouls and keeper.fouls[space].code in _MISMATCHES:
                self._let_stand(space)
                return False
        keeper.play(entry, base)
        return True

    def _let_old_fouls_stand(self) -> None:
        """A whole round after a foul that nobody put right, the game follows the board."""
        keeper = self._keeper
        for foul in list(keeper.fouls.values()):
            old = len(keeper.ledger.entries) - foul.after > len(keeper.game.sides)
            joined = foul.code is FoulCode.COLOUR_NOT_IN_PLAY and foul.colour in keeper.game.sides
            if joined or (old and foul.code in _MISMATCHES and foul.space not in keeper.game.locked):
                self._let_stand(foul.space)

    def _let_stand(self, space: Space) -> None:
        keeper, chip = self._keeper, Colour.from_letter(self._tracker.seen[space])
        ledger = keeper.ledger
        keeper.clear_foul(space)
        keeper.amend(
            ledger.with_chip(space, chip) if chip and chip in ledger.game.sides else ledger.without_chip(space)
        )

    def _seatings(self, changes: list[Change]) -> Iterator[Ledger]:
        """The ways in which the table may be sitting, the likeliest first."""
        if seated := self._seating_for(changes):
            yield seated
        yield from other_seatings(self._keeper.ledger, self._keeper.settings)
        if seated and (turned := reversed_order(seated)):
            yield turned

    def _seating_for(self, changes: list[Change]) -> Ledger | None:
        """The ledger with every new chip's colour as a side."""
        ledger, settings = self._keeper.ledger, self._keeper.settings
        chips = [change.chip for change in changes if change.chip]
        for chip in dict.fromkeys(chips):
            seated = admit(ledger, settings, chip, insist=self._strays(chip) > 1, beside=chips)
            if seated is None:
                return None
            ledger = seated
        return ledger

    def _strays(self, chip: Colour) -> int:
        """How many chips of a colour are on the board."""
        return sum(self._tracker.reading(space) == chip.letter for space in self._tracker.seen)
