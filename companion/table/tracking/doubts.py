"""What stories of like cost disagree on that matters, as a question that one tap settles."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.game import Space, describe_five
from companion.table.tracking.story import Story, Why


@dataclass(frozen=True)
class Doubt:
    #: A question whose answer is yes or no.
    message: str
    spaces: tuple[Space, ...]
    yes: Story = field(compare=False, repr=False)
    no: Story = field(compare=False, repr=False)


def find_doubt(told: Story, alike: Sequence[Story]) -> Doubt | None:
    return next(filter(None, (_between(told, other) or _between(other, told) for other in alike)), None)


def _between(yes: Story, no: Story) -> Doubt | None:
    """The question that is answered with yes if the first story, which claims more, is the true one."""
    more, less = yes.game, no.game
    placed = [space for space, chip in more.chips.items() if less.chips.get(space) is not chip]
    for space in placed:
        if space in less.chips or (space in no.loose and no.loose[space].why is Why.FOREIGN):
            return Doubt(f"Is that {more.chips[space]}'s chip on {space.name}?", (space,), yes, no)
    if not (
        gained := [it for it in more.sequences_since(less) if more.score[it.colour] > less.score.get(it.colour, 0)]
    ):
        if more.winner and not less.winner and len(more.sides) > len(less.sides):
            return Doubt(f"Are three sides playing? If so, {more.winner} has won.", more.sequences[0].spaces, yes, no)
        return None
    side = gained[0].colour
    outcome = f"If so, {side} has {'won' if more.winner is side else 'a Sequence'}."
    if needed := [space for space in placed if any(space in sequence.spaces for sequence in gained)]:
        return Doubt(f"Did {side} play a chip on {needed[0].name}? {outcome}", (needed[0],), yes, no)
    first = next(it for it in more.sequences if it.colour is side and len({*it.spaces} & {*gained[0].spaces}) > 0)
    return Doubt(f"Was {side}'s first Sequence {describe_five(first.spaces)}? {outcome}", first.spaces, yes, no)
