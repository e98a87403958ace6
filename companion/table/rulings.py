"""What each ruling on a change does to the game. The judge decides when the evidence is in."""

from dataclasses import replace

from companion.game import Colour, Place, Remove, Space
from companion.table.catch_up import explain
from companion.table.changes import Change, ChangeTracker
from companion.table.ledger import Entry, Ledger
from companion.table.misreads import undone_move
from companion.table.referee import FoulCode
from companion.table.scorekeeper import Scorekeeper
from companion.table.sides import admit, reversed_order

#: Spaces. An arm hides at least this many; fewer that have long been unread are glare, and excuse no missing move.
ARM_SPACES = 4
#: The fouls that leave the game with a chip that the board lacks, though no Sequence holds it there.
_MISMATCHES = (FoulCode.OWN_CHIP_REMOVED, FoulCode.CHIP_REPLACED)


class Rulings:
    def __init__(self, keeper: Scorekeeper, tracker: ChangeTracker) -> None:
        self._keeper, self._tracker = keeper, tracker
        #: Moves that came out of turn while part of the board, and perhaps the missing move, was hidden.
        self.excused: list[Entry] = []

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
        seated = self._seating_for(changes)
        if seated is None:
            return None
        due = self.due and seated.game.turn
        if entries := explain(seated, changes, due):
            return seated, entries
        turned = reversed_order(seated)
        if turned and (entries := explain(turned, changes, due and turned.game.turn)):
            return turned, entries
        blinks = [blink for blink in self._tracker.blinks.values() if blink.chip == seated.game.chips.get(blink.space)]
        if blinks and (entries := explain(seated, [*blinks, *changes], due)):
            return seated, entries
        return None

    def play(self, changes: list[Change], seated: Ledger, entries: list[Entry]) -> None:
        keeper = self._keeper
        for index, entry in enumerate(entries):
            base = seated if index == 0 else keeper.ledger
            self._record(base, entry)
        for change in changes:
            self._tracker.accept(change)
        self._tracker.blinks.clear()
        # Unseen, a chip may have been placed and taken again, which with three sides shifts the turn.
        unseen = len(keeper.game.sides) == 3 and any(change.covered for change in changes)
        guessed = len(keeper.game.sides) == 3 and not any(isinstance(move, Place) for move in keeper.game.moves)
        if unseen or guessed or entries[-1].doubtful:
            keeper.ledger = keeper.ledger.opened()
        self._let_old_fouls_stand()

    def fill_gap(self, change: Change) -> bool:
        """Enters a change as the move that a skipped side made out of sight, if it can have been that."""
        ledger, old = self._keeper.ledger, self._keeper.game.chips.get(change.space)
        if (old and change.chip) or change.space.is_corner:
            return False
        last = ledger.last_on(change.space)
        for gap in ledger.gaps:
            hidden_then = change.hidden <= ledger.entries[gap.index].time
            catching_up = gap.index == len(ledger.entries) - 1 and change.chip not in (None, ledger.game.turn)
            if (last is not None and last >= gap.index) or not (hidden_then or catching_up):
                continue
            for side in gap.skipped:
                if side == change.chip or (old and side != old):
                    entry = Entry(Remove(side, change.space) if old else Place(side, change.space), change.rested)
                    entry = replace(entry, time=min(entry.time, ledger.entries[gap.index].time))
                    if filled := ledger.inserted(gap.index, entry):
                        self._keeper.record(filled if hidden_then else filled.opened(), entry)
                        self._tracker.accept(change)
                        return True
        return False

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
        if change.chip is None:
            amended = ledger.without_chip(change.space)
        elif change.space not in ledger.game.chips and (removal := undone_move(ledger, change)) is not None:
            amended = ledger.spliced(removal, 1)
        elif not change.space.is_corner and (seated := admit(ledger, keeper.settings, change.chip)):
            amended = seated.with_chip(change.space, change.chip)
        else:
            self.referee(change)
            return
        keeper.amend(amended.opened())
        self._tracker.accept(change)

    def slide(self, gone: Change, new: Change) -> None:
        keeper = self._keeper
        just_played = keeper.ledger.last_on(gone.space) == len(keeper.ledger.entries) - 1
        if gone.space in keeper.game.locked and not just_played:
            keeper.warn(FoulCode.LOCKED_CHIP_REMOVED, gone.space, keeper.game.chips[gone.space])
        else:
            keeper.amend(keeper.ledger.with_chip_moved(gone.space, new.space))
        self._tracker.accept(gone)
        self._tracker.accept(new)

    def referee(self, change: Change) -> None:
        """Rules on a change that is no legal move of the side whose turn it is."""
        keeper, game, space, chip = self._keeper, self._keeper.game, change.space, change.chip
        old = game.chips.get(space)
        self._tracker.accept(change)
        if chip and space.is_corner:
            keeper.warn(FoulCode.CHIP_ON_CORNER, space, chip)
        elif old and chip:
            keeper.warn(FoulCode.CHIP_REPLACED, space, chip, old)
        elif old and space in game.locked:
            keeper.warn(FoulCode.LOCKED_CHIP_REMOVED, space, old)
        elif old and (change.blind or self._move_may_be_hidden(change)):
            self._play_excused(keeper.ledger, Remove(game.side_after(old), space), change)
        elif old:
            keeper.warn(FoulCode.OWN_CHIP_REMOVED, space, old)
        elif chip and (seated := self._seating_for([change])):
            self._play_out_of_turn(seated, Place(chip, space), change)
        elif chip:
            keeper.warn(FoulCode.COLOUR_NOT_IN_PLAY, space, chip)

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

    def _play_out_of_turn(self, seated: Ledger, move: Place, change: Change) -> None:
        due = seated.game.turn
        if change.blind or self._move_may_be_hidden(change):
            self._play_excused(seated, move, change)
        elif turned := reversed_order(seated, move.colour):
            self._record(turned, Entry(move, change.rested))
        else:
            self._record(seated, Entry(move, change.rested))
            if due not in (None, move.colour):
                self._keeper.warn(FoulCode.OUT_OF_TURN, move.space, move.colour, due)

    def _play_excused(self, seated: Ledger, move: Place | Remove, change: Change) -> None:
        entry = Entry(move, change.rested)
        self._record(seated, entry)
        if change.blind:
            self._keeper.ledger = self._keeper.ledger.opened()
        else:
            self.excused.append(entry)

    def _move_may_be_hidden(self, change: Change) -> bool:
        entries = self._keeper.ledger.entries
        hidden = [since for since in self._tracker.hidden.values() if since <= change.rested]
        return len(hidden) >= ARM_SPACES or any(not entries or since >= entries[-1].time for since in hidden)

    def _record(self, base: Ledger, entry: Entry) -> None:
        """Plays a move, but never scores a Sequence through a chip that a foul has taken off the board."""
        keeper = self._keeper
        if base.game.winner:
            return
        through = {space for made in base.then(entry).game.sequences_since(base.game) for space in made.spaces}
        for foul in [foul for foul in keeper.fouls.values() if foul.code in _MISMATCHES and foul.space in through]:
            if foul.space not in base.game.locked:
                keeper.ledger = base
                self._let_stand(foul.space)
                base = keeper.ledger
        if not base.game.winner:
            keeper.play(entry, base)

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
        keeper.amend(
            ledger.with_chip(space, chip) if chip in keeper.game.sides and chip else ledger.without_chip(space)
        )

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
