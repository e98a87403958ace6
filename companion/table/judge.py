"""Weighs what the camera sees against the game, and decides when a change can be ruled on."""

from companion.game import SPACES, Colour, board_of, chips_of
from companion.table.changes import PATIENCE, Change, ChangeTracker
from companion.table.events import Started
from companion.table.ledger import Ledger
from companion.table.misreads import SLIDE_REACH, find_slides, undone_move, was_only_held
from companion.table.referee import FoulCode
from companion.table.rulings import Rulings
from companion.table.scorekeeper import Scorekeeper, letter
from companion.table.sides import starting_game
from companion.table.sweep import FEW, HANDFUL_PAUSE, PICKING_PAUSE, is_swept, recent_removals
from vision.reading import HIDDEN, Sight

#: Seconds that a foul must last. A chip lifted to be flipped, or the start of a sweep, has moved on by then.
FOUL_WAIT = 1.2
#: Seconds that a change must last if no hand was near: glare and shadows pass, chips stay.
HANDLESS_WAIT = 1.5
#: Seconds after which a still board can bring no new ruling, since every wait has run out.
LONGEST_WAIT = HANDFUL_PAUSE + PATIENCE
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
        self._state: tuple[Ledger, float] | None = None
        self._news_until = self._last_ruled = 0.0

    def begin(self, *, announce: bool) -> None:
        """Takes the board as it lies now for the start."""
        keeper, tracker = self._keeper, self._tracker
        tracker.restart()
        self.started, self.clearing = True, False
        chips = chips_of(tracker.seen_rows)
        if announce or chips:
            keeper.events.append(Started(keeper.time, tuple(board_of(chips, tracker.hidden))))
        keeper.begin(starting_game(keeper.settings, chips))
        for space in SPACES:
            if (chip := Colour.from_letter(tracker.seen[space])) and space not in keeper.game.chips:
                keeper.warn(FoulCode.CHIP_ON_CORNER if space.is_corner else FoulCode.COLOUR_NOT_IN_PLAY, space, chip)

    def look(self, sight: Sight) -> None:
        tracker = self._tracker
        if not self.started and not self.clearing and self._keeper.ledger.entries:
            # Scored by touch until now, so the camera has only to catch up.
            tracker.seen = {space: letter(self._keeper.game.chips.get(space)) for space in SPACES}
            self.started = True
        tracker.update(sight)
        if sight.rows is None or len(tracker.hidden) == len(SPACES):
            return
        if not self.started and not self.clearing:
            self.begin(announce=True)
        elif (tracker.pending or self._rulings.excused or self.clearing) and self._has_news():
            self.rule()

    def _has_news(self) -> bool:
        """False once board and game have been still for so long that another look would rule the same."""
        state = (self._keeper.ledger, self._tracker.stirred)
        if state != self._state:
            self._state, self._news_until = state, self._tracker.clock + LONGEST_WAIT
        return self._last_ruled <= self._news_until

    def rule(self) -> None:
        """Rules on every change whose evidence is in."""
        self._last_ruled = self._tracker.clock
        if self.clearing:
            self._await_clear_board()
            return
        if is_swept(self._tracker) and len(self._keeper.game.chips) > 1:
            self._end_with_sweep()
            return
        self._accept_the_expected()
        while self._tracker.pending and self._rule_once():
            self._accept_the_expected()
        if self._rulings.excused and not self._tracker.pending:
            self._rulings.review_excuses()

    def _await_clear_board(self) -> None:
        tracker = self._tracker
        if self._keeper.ledger.entries:
            self.started, self.clearing = True, False
        elif not tracker.shows_chips or is_swept(tracker, expected=True):
            self.begin(announce=False)

    def _end_with_sweep(self) -> None:
        keeper = self._keeper
        first = min(change.rested for change in self._tracker.pending.values())
        if picked := recent_removals(keeper.ledger, first, PICKING_PAUSE):
            keeper.amend(keeper.ledger.rescored(keeper.ledger.entries[:-picked]))
        self.swept = True

    def _accept_the_expected(self) -> None:
        """A change that brings the board into line with the game is no move, and may put a foul right."""
        keeper, chips = self._keeper, self._keeper.game.chips
        for change in list(self._tracker.pending.values()):
            overruled = change.was != letter(chips.get(change.space)) and (
                change.was != HIDDEN or change.space in chips
            )
            if change.chip == chips.get(change.space):
                self._tracker.accept(change)
                keeper.clear_foul(change.space)
                keeper.changed = True
            elif overruled and not change.touched and change.space not in keeper.fouls:
                self._tracker.accept(change)
                keeper.changed = True

    def _rule_once(self) -> bool:
        """Makes the next ruling, if one can be made yet."""
        tracker, rulings = self._tracker, self._rulings
        pending = sorted(tracker.pending.values(), key=lambda change: change.rested)
        changes = [change for change in pending if change.touched or self._age(change) >= HANDLESS_WAIT]
        if self._keeper.game.winner:
            return self._doubt_the_win(changes)
        if len(changes) == 1 and self._is_plain_chip(changes[0]) and self._play_as_moves(changes):
            return True
        ripe = [change for change in changes if tracker.is_ripe(change)]
        if not ripe:
            return False
        batch = [change for change in changes if change in ripe or not all(_apart(one, change) for one in ripe)]
        if self._may_be_a_sweep(changes):
            return False
        return (
            self._amend_start(batch)
            or self._slide(batch, plain_only=True)
            or self._withdraw_misread(batch)
            or any(rulings.fill_gap(change) for change in batch)
            or self._play_as_moves(batch)
            or self._slide(batch, plain_only=False)
            or self._referee(batch)
        )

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

    def _play_as_moves(self, changes: list[Change]) -> bool:
        found = self._rulings.find_moves(changes)
        if found is None:
            return False
        self._rulings.play(changes, *found)
        return True

    def _may_be_a_sweep(self, changes: list[Change]) -> bool:
        """Several chips going at once wait for the rest to follow, or for play to go on."""
        gone = [change for change in changes if change.chip is None and change.touched]
        new = len(changes) - len(gone)
        if len(gone) <= new or not gone:
            return False
        picked = recent_removals(self._keeper.ledger, gone[0].rested, HANDFUL_PAUSE)
        if len(gone) + picked == 1 or (len(gone) == picked == 1 and self._rulings.find_moves(changes)):
            return False
        return min(map(self._age, gone)) < HANDFUL_PAUSE or (len(gone) >= FEW and not new)

    def _amend_start(self, batch: list[Change]) -> bool:
        for change in batch:
            if change.was == HIDDEN and change.chip and change.space not in self._keeper.game.chips:
                if not self._rulings.fill_gap(change):
                    self._rulings.add_to_start(change, change.chip)
                return True
        return False

    def _slide(self, batch: list[Change], *, plain_only: bool) -> bool:
        slides = find_slides(self._keeper.ledger, batch, plain_only=plain_only)
        if slides:
            self._rulings.slide(*slides[0])
        return bool(slides)

    def _withdraw_misread(self, batch: list[Change]) -> bool:
        ledger = self._keeper.ledger
        for change in batch:
            index = undone_move(ledger, change)
            if not change.touched:
                misread = index is not None or change.chip is None or not self._rulings.find_moves([change])
                misread = misread and not (index is None and self._rulings.fill_gap(change))
                if change.space not in self._tracker.pending:
                    return True
            elif index is None:
                misread = change.chip is None and not ledger.entries and len(ledger.game.chips) == 1
            else:
                put_right = self._keeper.out_of_turn and ledger.upsets_turns(index)
                misread = put_right or was_only_held(ledger.entries[index], change)
            if misread:
                self._rulings.correct(change)
                return True
        return False

    def _referee(self, batch: list[Change]) -> bool:
        """No legal order explains all of it: takes the legal moves one by one, and rules on the rest."""
        tracker, ledger, oldest = self._tracker, self._keeper.ledger, batch[0]
        for change in batch:
            if not any(other.surely_before(change) for other in batch):
                alone = len(batch) > 1 and self._age(oldest) >= FOUL_WAIT and not self._is_spill(batch, change)
                if alone and self._play_as_moves([change]):
                    return True
        in_view = not tracker.busy and oldest.space not in tracker.hidden
        if self._age(oldest) < (FOUL_WAIT if in_view else PATIENCE + FOUL_WAIT):
            return False
        index = undone_move(ledger, oldest)
        suspect = index is not None and (ledger.entries[index].doubtful or ledger.upsets_turns(index))
        unseen_turns = oldest.blind and oldest.chip is not None and oldest.space in ledger.game.chips
        if suspect or ((unseen_turns or self._is_spill(batch, oldest)) and oldest.space not in ledger.game.locked):
            for change in [change for change in batch if change is oldest or self._is_spill(batch, change)]:
                if change is oldest or change.space not in self._keeper.game.locked:
                    self._rulings.correct(change)
        else:
            self._rulings.referee(oldest)
        return True

    @staticmethod
    def _is_spill(batch: list[Change], change: Change) -> bool:
        """Whether a chip went with more than Jacks could account for."""
        return change.chip is None and sum(other.chip is None for other in batch) >= FEW

    def _doubt_the_win(self, changes: list[Change]) -> bool:
        """After the win nothing is a move or a foul, but the win itself may prove to be a misread."""
        ledger = self._keeper.ledger
        game = ledger.game
        differing = [change for change in changes if change.space in game.chips]
        if len(differing) != 1 or not self._tracker.is_ripe(change := differing[0]):
            return False
        index = ledger.last_on(change.space)
        slides = find_slides(ledger, changes, plain_only=True)
        if index == len(ledger.entries) - 1 and slides and slides[0][1].space.distance(change.space) <= SLIDE_REACH:
            self._rulings.slide(*slides[0])
            return True
        entry = None if index is None else ledger.entries[index]
        shaky = entry is not None and (entry.doubtful or was_only_held(entry, change))
        winning = change.space in game.locked and game.chips[change.space] == game.winner
        played_on = len(changes) > PLAYING_ON and self._age(change) >= PATIENCE
        if not change.touched or (winning and self._age(change) >= FOUL_WAIT and (shaky or played_on)):
            self._rulings.correct(change)
            return True
        return False

    def _age(self, change: Change) -> float:
        return self._tracker.clock - change.noticed


def _apart(first: Change, second: Change) -> bool:
    """Whether the hands left the board between two changes."""
    return first.calm is not None and second.rested > first.calm and second.hidden >= first.rested
