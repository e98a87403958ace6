"""What can be asked of anything that each side has a number of: how many, that many, more, the most, the same."""

from collections.abc import Mapping
from dataclasses import replace

from companion.answers.position.query import Form, Query, one_count
from companion.game import Colour

Counts = Mapping[Colour, int]

COMPARISONS = ("same", "level", "more", "most", "ahead", "fewer", "fewest", "behind")


def weigh(query: Query, counts: Counts, *, gathered: bool = False) -> tuple[bool | None, int | None]:
    """Whether the question holds, and the number that it asks for. `gathered` is as in `Amount.test_reached`."""
    query.take("who")
    if query.take("same", "level"):
        query.take("both", "with")
        return are_level(query, counts), None
    if query.take("more", "most", "ahead"):
        return compare(query, counts)
    if query.take("fewest"):
        return compare(query, {side: -count for side, count in counts.items()})
    if query.take("fewer", "behind"):
        return compare(query, counts, behind=True)
    together, each, amount = query.take("total", "partner"), query.take("both"), query.amount()
    # Nobody gathers four Sequences or corners, so a larger number counts something else.
    query.refuse(gathered and amount and amount.value > 3)
    named = bool(query.parties)
    party = query.party_or_any()

    def test(count: int) -> bool | None:
        return count > 0 if amount is None else amount.test_reached(count) if gathered else amount.test(count)

    query.require(named or not each)
    if together or not named:
        total = sum(counts[side] for side in (party.sides if named else counts))
        return test(total), total
    return party.test(lambda side: test(counts[side])), one_count(counts[side] for side in party.sides)


def compare(query: Query, counts: Counts, *, behind: bool = False) -> tuple[bool | None, int | None]:
    """Whether a side is ahead of the one named after it, or else of the best other, and by how many."""
    query.take("than")
    if query.form is Form.OPEN and not query.parties:
        return None, None
    # Only within one clause does the order of two sides say which is weighed against which.
    query.refuse(len({"break" in party.follows for party in query.parties}) > 1)
    party, amount = query.party(), query.amount()
    rivals = query.party().sides if query.parties else tuple(counts)
    if party.kind == "any" and len(party.sides) == len(counts) > len(rivals):
        party = replace(party, people=tuple(person for person in party.people if person.side not in rivals))

    def margin(side: Colour) -> int:
        query.require(set(rivals) - {side})
        return (counts[side] - max(counts[rival] for rival in rivals if rival != side)) * (-1 if behind else 1)

    holds = party.test(lambda side: margin(side) > 0 and (amount is None or amount.test(margin(side))))
    return holds, one_count(margin(side) if margin(side) >= 0 else None for side in party.sides)


def are_level(query: Query, counts: Counts) -> bool:
    if len(query.parties) == 1 and query.parties[0].kind in ("me", "them"):
        query.parties.clear()
    sides: set[Colour] = set()
    while query.parties:
        sides.update(query.party().sides)
    return len({counts[side] for side in (sides if len(sides) > 1 else counts)}) == 1
