"""The explanations in which a change is a move."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import Colour, Pick, Place, Remove
from companion.table.match.fouls import FoulCode
from companion.table.match.log import Entry
from companion.table.tracking import arms, costs
from companion.table.tracking.changes import Change
from companion.table.tracking.story import Account, Debt, Story, Why
from vision.reading import HIDDEN, OPEN, OTHER

#: The one-eyed Jacks in the deck, and the moves after which it has been shuffled anew.
_JACKS, _DECK = 4, 80
#: Moves back to which one that shows late is put in its place.
_REACH = 16
_SLIPS, _HANDLED = (FoulCode.OWN_CHIP_REMOVED, FoulCode.CHIP_REPLACED), (Why.LIFTED, Why.SET_DOWN, Why.GLIMPSED)


def chip_in_turn(story: Story, change: Change) -> Iterator[Account]:
    if change.chip:
        yield from _in_turn(story, change, change.chip)


def one_eyed_jack(story: Story, change: Change) -> Iterator[Account]:
    if not change.arrives:
        yield from _in_turn(story, change, None)


def stand_in(story: Story, change: Change) -> Iterator[Account]:
    """A disc that is no chip was played for one."""
    if change.now == OTHER or change.odd:
        for side in story.game.sides:
            for cost, played, *_ in _in_turn(story, change, side) if side is not change.chip else ():
                yield Account(cost + costs.STAND_IN + costs.ODD_CHIP * change.odd, played)


def after_hidden_move(story: Story, change: Change) -> Iterator[Account]:
    """A move skips a side, whose own move the camera could not have seen."""
    game, entries = story.game, story.log.entries
    last = entries[-1].glimpse.time if entries and entries[-1].glimpse else 0.0
    reached = [space for space, time in change.hidden.items() if time >= last and not space.is_corner]
    if game.turn is None or not (reached or change.unseen):
        return
    spaces = frozenset(at for at in reached if game.chips.get(at) is not game.turn and at not in game.locked)
    for move, fit in legal_moves(story, change, change.chip):
        if move.colour is not game.turn and (account := playing(story, change, move, fit)):
            if spaces:
                debts = (*story.debts, Debt(game.turn, spaces, len(entries)))
                yield Account(account.cost + costs.HIDDEN_MOVE, replace(account.story, debts=debts))
            elif change.unseen:
                yield Account(account.cost + costs.UNSEEN_TURN, account.story)


def missed_move(story: Story, change: Change) -> Iterator[Account]:
    """A move was made before the latest ones, or belongs before them."""
    log, count = story.log, len(story.log.entries)
    places = [(gap.index, gap.skipped, costs.MISSED_MOVE) for gap in log.gaps(last=_REACH)]
    if change.unseen and 0 < count <= _REACH and not isinstance(first := log.entries[0].move, Pick):
        before = tuple(side for side in log.game.sides if log.game.side_after(side) is first.colour)
        places.append((0, before, costs.MISSED_MOVE))
    if change.unseen and change.arrives and count and log.game.winner:
        places.append((count - 1, log.game.sides, costs.BEFORE_THE_WIN))
    for index, sides, cost in places:
        later = log.entries[index].glimpse
        # A change with no hand is a reading that came right, so the chip may have lain there for long.
        in_time = change.handless or later is None or change.since <= later.time
        for move, fit in legal_moves(story, replace(change, handless=False), change.chip):
            entry = Entry(move, change, guessed=change.unseen)
            if move.colour in sides and (in_time or index == count - 1) and (amended := log.inserted(index, entry)):
                debts = tuple(debt for debt in story.debts if (debt.side, debt.after) != (move.colour, index))
                debts = tuple(debt._replace(after=debt.after + (debt.after >= index)) for debt in debts)
                told = replace(story.scoring(amended, change.space), debts=debts)
                if in_time and (foul := story.out_of_turn) and foul.after == index + 1:  # It was no foul after all.
                    told, fit = replace(told, out_of_turn=None), fit + costs.HIDDEN_MOVE - costs.FOUL
                yield Account(fit + (cost if in_time else costs.LATE_TURN), told)


def legal_moves(story: Story, change: Change, chip: Colour | None) -> Iterator[tuple[Place | Remove, float]]:
    """The moves that would make a change, whoever's turn it is, each with the cost of how it fits what was seen."""
    log, game, space = story.log, story.game, change.space
    held = game.chips.get(space)
    fit = costs.HANDLESS * change.handless + costs.AGAINST_THEIR_WORD * change.vouched
    fit += costs.SAME_ARM * arms.made_last_move(log, change)
    if log.entries and log.last_on(space) == len(log.entries) - 1:
        last = log.entries[-1].glimpse
        fit += costs.SAME_SPACE * change.arrives
        fit += costs.HASTE * max(last.time + costs.TURN - change.time, 0.0) if last and not change.unseen else 0.0
    if change.arrives and chip and chip in game.sides and not held and not space.is_corner:
        fit += costs.NEVER_READ * (change.was == HIDDEN and bool(game.start))
        fit += costs.SAME_CHIP * any(arms.one_visit(end.change, change) for _, end in story.missing(chip))
        yield Place(chip, space), fit + arms.as_side(log, chip, change)
    elif not change.arrives and held and space not in game.locked:
        jacks = sum(isinstance(entry.move, Remove) for entry in log.entries)
        fit += costs.JACK + costs.FIFTH_JACK * (jacks >= _JACKS * (1 + len(log.entries) // _DECK))
        for side in game.sides:
            if side is not held:
                yield Remove(side, space), fit + arms.as_side(log, side, change)


def playing(story: Story, change: Change, move: Place | Remove, cost: float) -> Account | None:
    """With this as the next move, and the cost of playing on while the board is not as it should be."""
    if story.game.winner:
        return None
    log = story.log.then(Entry(move, change, guessed=change.unseen))
    after = story.scoring(log, change.space)
    if ends := after.loose.values():
        cost += costs.PAST_A_KNOCK * any(after.loose[space].why is Why.KNOCKED for space in after.lying)
        slips = (end.foul.code in _SLIPS if end.foul else end.why in _HANDLED for end in ends)
        cost += costs.PAST_A_SLIP * any(slips)
        gone = {space for space, end in after.loose.items() if end.state == OPEN and end.why is not Why.OVERRULED}
        cost += costs.THROUGH_A_GAP * any(gone.intersection(it.spaces) for it in log.game.sequences_since(story.game))
    return Account(cost, after)


def _in_turn(story: Story, change: Change, chip: Colour | None) -> Iterator[Account]:
    for move, fit in legal_moves(story, change, chip):
        due = story.game.turn in (None, move.colour)
        if (due or story.log.turn_open) and (
            account := playing(story, change, move, fit + costs.OPEN_TURN * (not due))
        ):
            yield account
