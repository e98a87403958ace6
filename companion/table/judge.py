"""Weighs what the camera sees against the game, and decides when a change can be ruled on."""

from companion.game import SPACES, Colour, board_of, chips_of
from companion.table import misreads
from companion.table.changes import PATIENCE, Change, ChangeTracker
from companion.table.events import Started
from companion.table.ledger import Ledger
from companion.table.referee import FoulCode
from companion.table.rulings import Rulings
from companion.table.scorekeeper import Scorekeeper, letter
from companion.table.sides import starting_game
from companion.table.sweep import FEW, HANDFUL_PAUSE, PICKING_PAUSE, is_swept, recent_removals
from vision.reading import HIDDEN, Sight

#: Seconds that a foul must last. A chip lifted to be flipped, or the start of a sweep, has moved on by then.
FOUL_WAIT = 1.2
#: Seconds that a change must last if no hand accounts for it: glare and shadows pass, chips stay.
HANDLESS_WAIT = 1.5
#: The same where a chip was seen being placed, which one odd reading should not undo.
TRUSTED_WAIT = 4.0
#: Seconds after which a still board can bring no new ruling, since every wait has run out.
LONGEST_WAIT = HANDFUL_PAUSE + PATIENCE
#: Seconds out of view in which two quick moves could be made.
BLIND_TURNS = 2.0
#: New chips that show a table to be playing on, after what the game took for the win.
PLAYING_ON = 2


class Judge:
    """Follows one game. `tracker` outlives it, since the board stays in view from one game to the next."""

    def __init__(self, keeper: Scorekeeper, tracker: ChangeTracker, *, clearing: bool = False) -> None:
        self._keeper, self._tracker = keeper, tracker
        self._rulings = Rulings(keeper, tracker)
        #: Whether the last game's chips must leave the board before this one can begin.
        self.clearing = clearing
        self.started = False
        #: The board has been cleared, and this game is over.
        self.swept = False
        self._follows_a_game = False
        self._state: tuple[Ledger, float] | None = None
        self._news_until = self._last_ruled = 0.0

    def begin(self, *, announce: bool) -> None:
        """Takes the board as it lies now for the start."""
        keeper, tracker = self._keeper, self._tracker
        tracker.restart()
        self.started, self.clearing, self._follows_a_game = True, False, not announce
        chips = chips_of(tracker.seen_rows)
        if announce or chips:
            keeper.events.append(Started(keeper.time, tuple(board_of(chips, tracker.hidden))))
        keeper.begin(starting_game(keeper.settings, chips))
        for space in SPACES:
            if (chip := Colour.from_letter(tracker.seen[space])) and space not in keeper.game.chips:
                keeper.warn(FoulCode.CHIP_ON_CORNER if space.is_corner else FoulCode.COLOUR_NOT_IN_PLAY, space, chip)

    def look(self, sight: Sight) -> None:
        keeper, tracker = self._keeper, self._tracker
        if not self.started and keeper.ledger.entries:
            # Scored by touch until now, so the camera has only to catch up, and to overlook any old chips.
            if not self.clearing:
                tracker.expect({space: letter(keeper.game.chips.get(space)) for space in SPACES})
            self.started, self.clearing = True, False
        tracker.update(sight)
        if len(tracker.hidden) == len(SPACES):
            return
        if tracker.blind_for >= BLIND_TURNS:
            self._rulings.doubt_the_turn()
        if not self.started and not self.clearing:
            self.begin(announce=True)
        elif (tracker.pending or tracker.blinks or self._rulings.excused or self.clearing) and self._has_news():
            self.rule()

    def rule(self) -> None:
        """Rules on every change whose evidence is in."""
        tracker = self._tracker
        self._last_ruled = tracker.clock
        if self.clearing:
            if not tracker.shows_chips or is_swept(tracker, expected=True):
                self.begin(announce=False)
            return
        if len(self._keeper.game.chips) > 1 and is_swept(tracker):
            self._end_with_sweep()
            return
        self._accept_the_expected()
        while tracker.pending and self._rule_once():
            self._accept_the_expected()
        if tracker.blinks and not tracker.pending:
            self._rulings.play([])
        if self._rulings.excused and not tracker.pending:
            self._rulings.review_excuses()

    def _has_news(self) -> bool:
        """False once board and game have been still for so long that another look would rule the same."""
        state = (self._keeper.ledger, self._tracker.stirred)
        if state != self._state:
            self._state, self._news_until = state, self._tracker.clock + LONGEST_WAIT
        return self._last_ruled <= self._news_until

    def _end_with_sweep(self) -> None:
        keeper = self._keeper
        first = min(change.rested for change in self._tracker.pending.values())
        if picked := recent_removals(keeper.ledger, first, PICKING_PAUSE):
            keeper.amend(keeper.ledger.rescored(keeper.ledger.entries[:-picked]))
        self.swept = True

    def _accept_the_expected(self) -> None:
        """A change that brings the board into line with the game is no move, and may put a foul right.

        Nor is it one when the camera thinks again about a space on which a player has overruled it.
        """
        keeper, chips = self._keeper, self._keeper.game.chips
        for change in list(self._tracker.pending.values()):
            agrees = change.chip == chips.get(change.space)
            overruled = Colour.from_letter(change.was) != chips.get(change.space) and change.space not in keeper.fouls
            if agrees or (overruled and not change.touched):
                self._tracker.accept(change)
                keeper.clear_foul(change.space)
                keeper.changed = True
            elif misreads.came_with_last_move(keeper.ledger, change):
                change.touched = False

    def _rule_once(self) -> bool:
        """Makes the next ruling, if one can be made yet."""
        tracker, rulings = self._tracker, self._rulings
        pending = sorted(tracker.pending.values(), key=lambda change: change.rested)
        changes = [change for change in pending if change.touched or self._has_lasted(change)]
        if self._keeper.game.winner:
            return self._complete_won_game(changes) or self._doubt_the_win(changes)
        if len(changes) == 1 and self._is_plain_chip(changes[0]) and rulings.play(changes):
            return True
        ripe = [change for change in changes if tracker.is_ripe(change)]
        if not ripe or self._may_be_a_sweep(changes):
            return False
        batch = [change for change in changes if change in ripe or any(misreads.same_visit(r, change) for r in ripe)]
        return (
            any(map(self._amend_start, batch))
            or any(map(self._withdraw_doubtful, batch))
            or self._slide(batch, plain_only=True)
            or any(map(self._withdraw_misread, batch))
            or any(map(rulings.fill_gap, batch))
            or self._play_one_hand(batch)
            or rulings.play(batch)
            or self._slide(batch, plain_only=False)
            or self._referee(batch)
        )

    def _has_lasted(self, change: Change) -> bool:
        ledger = self._keeper.ledger
        trusted = change.space in ledger.game.chips and not misreads.is_doubtful(ledger, change.space)
        return self._age(change) >= (TRUSTED_WAIT if trusted else HANDLESS_WAIT)

    def _is_plain_chip(self, change: Change) -> bool:
        """A new chip that can be nothing but a move, so there is no need to wait for the hand to go."""
        keeper, chips = self._keeper, self._keeper.game.chips
        if change.was == HIDDEN or change.space in chips or change.covered or not change.touched:
            return False
        if keeper.out_of_turn or self._rulings.excused or keeper.game.turn not in (None, change.chip):
            return False
        # It could have been slid from a space that the hand still hides.
        return not any(
            chips.get(space) == change.chip and space.distance(change.space) <= 1 and self._tracker.is_settling(space)
            for space in self._tracker.hidden
        )

    def _may_be_a_sweep(self, changes: list[Change]) -> bool:
        """Several chips going at once wait for the rest to follow, or for play to go on."""
        gone = [change for change in changes if change.chip is None and change.touched]
        if not gone:
            return False
        new = sum(change.chip is not None for change in changes)
        picked = recent_removals(self._keeper.ledger, gone[0].rested, PICKING_PAUSE)
        if len(gone) == 1 and (new or not picked):
            return False
        like_play = len(gone) <= new or len(gone) == picked == 1 or (new and all(change.covered for change in gone))
        if like_play and self._rulings.find_moves(changes):
            return False
        return min(map(self._age, gone)) < HANDFUL_PAUSE or (len(gone) >= FEW and not new)

    def _amend_start(self, change: Change) -> bool:
        if change.was != HIDDEN or not change.chip or change.space in self._keeper.game.chips:
            return False
        if not self._rulings.fill_gap(change):
            self._rulings.add_to_start(change, change.chip)
        return True

    def _slide(self, batch: list[Change], *, plain_only: bool) -> bool:
        slide = misreads.find_slide(self._keeper.ledger, batch, plain_only=plain_only)
        if slide:
            self._rulings.slide(*slide)
        return slide is not None

    def _withdraw_doubtful(self, change: Change) -> bool:
        """A chip that no hand brought needs no Jack to go."""
        doubtful = misreads.is_doubtful(self._keeper.ledger, change.space)
        if doubtful:
            self._rulings.correct(change)
        return doubtful

    def _withdraw_misread(self, change: Change) -> bool:
        ledger, rulings = self._keeper.ledger, self._rulings
        index = misreads.undone_move(ledger, change)
        if not change.touched:
            new_chip = index is None and change.space not in ledger.game.chips and not rulings.restoring(change)
            misread = not (new_chip and rulings.find_moves([change]))
        elif index is None:
            # The last chip of a sweep, which the new game took for its start.
            left_over = self._follows_a_game and not ledger.entries and len(ledger.game.chips) == 1
            misread = left_over and change.chip is None
        else:
            put_right = self._keeper.out_of_turn and ledger.upsets_turns(index)
            misread = put_right or misreads.was_only_held(ledger.entries[index], change)
        if misread:
            rulings.correct(change)
        return misread

    def _play_one_hand(self, batch: list[Change]) -> bool:
        """One hand makes one move. Whatever else changed with it must then prove itself by lasting."""
        if not 1 < len(batch) < FEW or not all(misreads.left_by_one_hand(batch[0].rested, change) for change in batch):
            return False
        return any(self._rulings.play([change]) for change in sorted(batch, key=lambda change: change.chip is None))

    def _referee(self, batch: list[Change]) -> bool:
        """No legal order explains all of it: takes the legal moves one by one, and rules on the rest."""
        tracker, ledger, oldest = self._tracker, self._keeper.ledger, batch[0]
        if self._age(oldest) < FOUL_WAIT:
            return False
        gone = [change for change in batch if change.chip is None and change.space not in ledger.game.locked]
        if len(gone) >= FEW:  # A spill: more than Jacks could account for.
            for change in gone:
                self._rulings.correct(change)
            return True
        first = [change for change in batch if not any(other.surely_before(change) for other in batch)]
        if any(self._rulings.play([change]) for change in first):
            return True
        if (tracker.busy or oldest.space in tracker.hidden) and self._age(oldest) < PATIENCE + FOUL_WAIT:
            return False
        index = misreads.undone_move(ledger, oldest)
        suspect = index is not None and ledger.upsets_turns(index)
        # Out of sight, a Jack and later moves can change a chip's colour quite legally.
        recoloured = oldest.covered and oldest.chip and oldest.space in ledger.game.chips.keys() - ledger.game.locked
        if suspect or recoloured:
            self._rulings.correct(oldest)
        else:
            self._rulings.referee(oldest)
        return True

    def _complete_won_game(self, changes: list[Change]) -> bool:
        """Enters a chip or a move that was hidden when the game was won. Several chips going is a sweep."""
        if sum(change.chip is None for change in changes) > 1:
            return False
        enter = self._rulings.fill_gap if self._keeper.ledger.entries else self._amend_start
        return any(enter(change) for change in changes if self._tracker.is_ripe(change))

    def _doubt_the_win(self, changes: list[Change]) -> bool:
        """After the win nothing is a move or a foul, but the win itself may prove to be a misread."""
        ledger, game = self._keeper.ledger, self._keeper.game
        differing = [change for change in changes if change.space in game.chips]
        if len(differing) != 1 or not self._tracker.is_ripe(change := differing[0]):
            return False
        index, slide = ledger.last_on(change.space), misreads.find_slide(ledger, changes, plain_only=True)
        if index == len(ledger.entries) - 1 and slide and slide[1].space.distance(change.space) <= misreads.SLIDE_REACH:
            self._rulings.slide(*slide)
            return True
        entry = None if index is None else ledger.entries[index]
        shaky = entry is not None and (entry.doubtful or misreads.was_only_held(entry, change))
        winning = change.space in game.locked and game.chips[change.space] == game.winner
        played_on = len(changes) > PLAYING_ON and self._age(change) >= PATIENCE
        if winning and self._age(change) >= FOUL_WAIT and (shaky or played_on or not change.touched):
            self._rulings.correct(change)
            return True
        return False

    def _age(self, change: Change) -> float:
        return self._tracker.clock - change.noticed
