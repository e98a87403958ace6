"""The innocent explanations in which a change is no move."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import Space
from companion.table.match.events import letter
from companion.table.tracking import arms, costs
from companion.table.tracking.changes import Change
from companion.table.tracking.story import WAITING, Account, Story, Why
from vision.reading import HIDDEN, OPEN, OTHER

#: Seconds between the changes of one knock, or between two chips that are picked off the board.
_TOGETHER = 2.5
#: Seconds after which a move is so old that its age no longer matters.
_FORGOTTEN = 20.0
#: Chips. With no more than these on the board, a game may not have begun.
_FEW = 3


def put_back(story: Story, change: Change) -> Iterator[Account]:
    """The board is again as the game has it."""
    chip, end = story.game.chips.get(change.space), story.loose.get(change.space)
    if not agrees(story, change):
        return
    cost, where = 0.0, change.space.name
    if end and end.change and end.why in WAITING:
        cost = min(end.waited(change.time - end.change.time), costs.PUT_BACK)
        cost += arms.as_one_person(end.change, change) if end.why is Why.LIFTED else 0.0
    said = f"The chip on {where} was only lifted, and is back." if chip else f"The chip on {where} was no move."
    yield Account(cost, story.scoring(story.log, change.space), said)


def lifted(story: Story, change: Change) -> Iterator[Account]:
    """A chip is in someone's hand, to be set straight, turned over or moved."""
    if not change.arrives and not change.handless:
        said = f"The chip on {change.space.name} was lifted, but not by a Jack."
        chips, last = story.game.chips, story.log.last_placed
        same = last and last != change.space and chips[last] is chips[change.space]
        cost = costs.SAME_CHIP * bool(same and arms.made_last_move(story.log, change))
        yield Account(costs.LIFTED.first + cost, story.leaving(Why.LIFTED, change), said)


def dropped(story: Story, change: Change) -> Iterator[Account]:
    """A chip rolled onto the board, or was put down for a moment."""
    if change.chip:
        why = Why.ROLLED if change.handless else Why.SET_DOWN
        said = f"The {change.chip} chip on {change.space.name} was no move."
        yield Account(WAITING[why].first, story.leaving(why, change), said)


def take_back(story: Story, change: Change) -> Iterator[Account]:
    """A player thought better of the chip that they had just put down, or a sweep had missed it."""
    log, space = story.log, change.space
    if change.arrives or change.handless:
        return
    if not log.entries and len(log.game.start) <= _FEW:
        said = f"The chip on {space.name} was no part of this game."
        yield Account(costs.LEFTOVER, story.scoring(log.without_chip(space), space), said)
    elif space == log.last_placed and space not in log.game.locked:
        put_right = story.out_of_turn and story.out_of_turn.space == space
        cost = 0.0 if put_right else costs.TAKE_BACK + _second_thought(story, change)
        said = f"{log.game.chips[space].capitalize()} took back the chip on {space.name}."
        yield Account(cost, story.scoring(log.without_chip(space), space), said)


def moved_chip(story: Story, change: Change) -> Iterator[Account]:
    """A chip that was off the board is down again on another space, where it counts instead."""
    log, space, chip = story.log, change.space, change.chip
    if not chip or change.handless or space in log.game.chips or space.is_corner:
        return
    for origin, end in story.missing(chip):
        index, gone = log.last_on(origin), end.change
        tapped = index is not None and log.entries[index].glimpse is None and end.why is Why.OVERRULED
        last, twin = origin == log.last_placed, origin.card == space.card
        said = f"{chip.capitalize()} moved that chip to {_other(origin, space)}."
        if tapped and (last or gone):
            cost = -costs.OVERRULED if gone else costs.MOVED_LAST  # The camera and the player agree after all.
            said = f"The {chip} chip that was tapped in is on {_other(origin, space)}."
        elif gone and last and end.why in (Why.LIFTED, Why.AFTER_WIN):
            cost = costs.MOVED_LAST * (not twin) + _second_thought(story, gone) + arms.as_one_person(gone, change)
        elif gone and end.why is Why.LIFTED and origin not in log.game.locked:
            cost = costs.MOVED_NEAR if twin or origin.distance(space) == 1 else costs.MOVED_FAR
            cost += arms.as_one_person(gone, change)
            said = f"The {chip} chip from {origin.name} was moved to {_other(origin, space)}."
        else:
            continue
        moved = log.with_chip_moved(origin, space)
        if len(moved.entries) == len(log.entries):
            cost += min(end.waited(change.time - gone.time), costs.PUT_BACK) if gone and gone.arm != change.arm else 0
            yield Account(cost, story.scoring(moved, origin, space), said, (origin,))


def knocked(story: Story, change: Change) -> Iterator[Account]:
    """Several chips were upset together: by a knee, a sleeve, or a hand that has begun to clear the board."""
    moves = len(story.log.entries)
    upset = {
        space: end
        for space, end in story.loose.items()
        if end.why in (*WAITING, Why.MISREAD, Why.KNOCKED) and end.change and space != change.space
        if end.why is not Why.SET_DOWN or change.unseen or arms.one_visit(end.change, change)
        if change.time - end.change.time < _TOGETHER or (change.unseen and change.since < end.change.time)
    }
    scattered = [space for space, end in story.loose.items() if end.why is Why.KNOCKED and end.after == moves]
    if change.arrives and not change.handless:  # A hand can only have pushed a chip that is missing elsewhere.
        astray = sum(end.state == change.now for end in upset.values())
        lost = (end for space, end in upset.items() if story.game.chips.get(space) is change.chip)
        if sum(change.unseen or arms.one_visit(end.change, change) for end in lost) <= astray:
            return
    elif not upset and not scattered:
        return
    cost = costs.KNOCKED_TOO if change.space in scattered or upset.keys() & scattered else costs.KNOCK
    loose = {**story.loose, **{space: replace(end, why=Why.KNOCKED) for space, end in upset.items()}}
    said = "Chips were knocked or gathered up, which is no move."
    story = replace(story, loose=loose).leaving(Why.KNOCKED, change)
    yield Account(cost * (2 if change.unseen else 1), story, said, tuple(upset))


def misread(story: Story, change: Change) -> Iterator[Account]:
    """The camera is wrong, as a shadow or a passing arm can make it."""
    end, said = story.loose.get(change.space), f"The camera had misread {change.space.name}."
    if (again := bool(end and end.why is Why.MISREAD)) or (change.handless and not change.arrives):
        yield Account(costs.MISREAD * (not again), story.leaving(Why.MISREAD, change), said)
    elif arms.made_last_move(story.log, change):
        yield Account(costs.GLIMPSED.first, story.leaving(Why.GLIMPSED, change), said)


def foreign_disc(story: Story, change: Change) -> Iterator[Account]:
    """A coin or the like lies on the board, and is nobody's chip."""
    if change.now == OTHER or change.odd:
        cost = costs.FOREIGN_DISC + costs.ODD_CHIP * change.odd + costs.HANDLESS * change.handless
        yield Account(cost, story.leaving(Why.FOREIGN, change), f"The disc on {change.space.name} is nobody's chip.")


def hidden_at_start(story: Story, change: Change) -> Iterator[Account]:
    log, space = story.log, change.space
    if change.was == HIDDEN and change.chip and change.chip in log.game.sides and not space.is_corner:
        amended = log.with_start_chip(space, change.chip)
        if len(amended.entries) == len(log.entries):
            cost = costs.AT_THE_START if log.game.start or change.handless else costs.AT_A_BARE_START
            said = f"A {change.chip} chip has come into view on {space.name}."
            yield Account(cost, story.scoring(amended, space), said)


def overruled(story: Story, change: Change) -> Iterator[Account]:
    """The camera reads a space otherwise than a player has said, whose word stands."""
    if change.vouched:
        yield Account(costs.OVERRULED, story.leaving(Why.OVERRULED, change))


def after_win(story: Story, change: Change) -> Iterator[Account]:
    """The game is over, so chips may come and go."""
    if story.game.winner:
        clearing = any(end.why is Why.AFTER_WIN and end.state == OPEN for end in story.loose.values())
        playing = change.arrives and not (change.handless or (clearing and len(story.loose) > 1))
        cost = costs.PLAYING_ON if playing else costs.CLEARING
        owed = any(change.space in debt.spaces for debt in story.debts)
        yield Account(cost + costs.NOTHING_THERE * owed, story.leaving(Why.AFTER_WIN, change))


def agrees(story: Story, change: Change) -> bool:
    chip = story.game.chips.get(change.space)
    return change.now == letter(chip) or (change.now == OTHER and chip is not None)


def _second_thought(story: Story, change: Change) -> float:
    """The cost of the last move's player being the one who lifts its chip."""
    placed = story.log.entries[-1].glimpse
    waited = min(change.time - placed.time, _FORGOTTEN) if placed else 0.0
    return arms.as_one_person(placed, change) + costs.LATE_TAKE_BACK * max(waited - costs.TURN, 0.0)


def _other(origin: Space, space: Space) -> str:
    return space.name.replace("the ", "the other ", 1) if origin.card == space.card else space.name
