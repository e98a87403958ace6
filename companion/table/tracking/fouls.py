"""The explanations in which a change breaks a rule. What each foul is called, and its wording, is in `match.fouls`."""

from collections.abc import Iterator
from dataclasses import replace

from companion.game import Colour
from companion.table.match.fouls import Foul, FoulCode
from companion.table.tracking import costs
from companion.table.tracking.changes import Change
from companion.table.tracking.moves import legal_moves, playing
from companion.table.tracking.story import Account, Story, Why


def out_of_turn(story: Story, change: Change) -> Iterator[Account]:
    """The chip counts, and the turn goes on from it."""
    due, chip = story.game.turn, change.chip
    if chip and due not in (None, chip) and not change.unseen:
        for move, fit in legal_moves(story, change, chip):
            if account := playing(story, change, move, fit + costs.FOUL):
                foul = Foul(FoulCode.OUT_OF_TURN, change.space, chip, due, len(story.log.entries) + 1)
                yield Account(account.cost, replace(account.story, out_of_turn=foul))


def against_the_rules(story: Story, change: Change) -> Iterator[Account]:
    """The game stays as it is until the board is put right."""
    if not story.game.winner and (broken := _broken_rule(story, change)):
        code, colour, other = broken
        foul = Foul(code, change.space, colour, other, len(story.log.entries))
        cost = costs.FOUL + costs.HANDLESS * change.handless
        if code is FoulCode.CHIP_REPLACED:  # Lifting the old chip has been paid for, and is part of this foul.
            cost -= costs.LIFTED.first
        elif code is FoulCode.LOCKED_CHIP_REMOVED and change.space == story.log.last_placed:
            cost -= costs.SECOND_THOUGHT
        yield Account(cost, story.leaving(Why.FOUL, change, foul))


def _broken_rule(story: Story, change: Change) -> tuple[FoulCode, Colour, Colour | None] | None:
    game, space, chip = story.game, change.space, change.chip
    held = game.chips.get(space)
    if chip and space.is_corner:
        return FoulCode.CHIP_ON_CORNER, chip, None
    if chip and held:
        return None if change.unseen else (FoulCode.CHIP_REPLACED, chip, held)
    if chip and chip not in game.sides:
        return FoulCode.COLOUR_NOT_IN_PLAY, chip, None
    if held and space in game.locked:
        return FoulCode.LOCKED_CHIP_REMOVED, held, None
    if held and held is game.turn and not change.unseen:
        return FoulCode.OWN_CHIP_REMOVED, held, None
    return None
