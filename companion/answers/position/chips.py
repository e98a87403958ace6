"""Looks at one chip: which is meant, whether it is locked and whether a one-eyed Jack may take it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.answers.claims import Finding
from companion.answers.position.moves import played
from companion.answers.position.query import Form, Party, Query
from companion.answers.position.spots import space_name
from companion.answers.position.turns import is_among
from companion.answers.reply import MOST_CHOICES, Choice, listed, sentence
from companion.game import CORNERS, SPACES, Game, Place, Space

Judge = Callable[[Space], tuple[bool | None, str]]


def chip_name(game: Game, space: Space) -> str:
    return f"the {game.chips[space]} chip on {space_name(space)}"


def which_chip(game: Game, spaces: Sequence[Space] = (), facts: str = "") -> Finding:
    choices = tuple(Choice(sentence(chip_name(game, space))[:-1], (space,)) for space in spaces)
    text = f"Which chip? Tap it on the board. {facts}".strip()
    return Finding(text, spaces=tuple(spaces), asks="chip", choices=choices if len(choices) <= MOST_CHOICES else ())


def judge_chip(query: Query, owner: Party | None, judge: Judge) -> Finding:
    """Rules on the chip that the question points at. Where several fit and they differ, it asks which."""
    game, pointed = query.game, query.table.pointed
    spaces, names = set(SPACES), []
    while query.spots:
        spot = query.spots.pop()
        spaces.intersection_update(spot.spaces)
        names.append(spot.name)
    if query.take("last", "just"):
        query.take("play", "board", "did", "was")
        moves = (entry for entry in played(query.table, game) if not owner or is_among(entry.by, owner) is not False)
        latest = [entry.move.space for entry in moves if isinstance(entry.move, Place)][-1:]
        query.require(latest and latest[0] in spaces)
        spaces.intersection_update(latest)
        names.append(space_name(latest[0]))
    query.take("that", "chip", "space", "cards", "team", "board")
    query.take("covered", when=query.says("covering"))
    if len(pointed) == 1 and pointed[0] in spaces:
        spaces, names = {pointed[0]}, [space_name(pointed[0])]
    if not names:
        return which_chip(game)
    if spaces and spaces <= CORNERS:
        return Finding("A corner belongs to everyone, and holds no chip.", spaces=tuple(spaces))
    held = [
        space for space in sorted(spaces) if space in game.chips and (not owner or game.chips[space] in owner.sides)
    ]
    if not held:
        chip = f"{listed(owner.sides, 'or')} chip" if owner else "chip"
        return Finding(f"There is no {chip} on {listed(names)}.", holds=False, spaces=tuple(sorted(spaces)))
    rulings = [judge(space) for space in held]
    facts = " ".join(
        sentence(f"{chip_name(game, space)} {reason}") for space, (_, reason) in zip(held, rulings, strict=True)
    )
    if len({holds for holds, _ in rulings}) > 1 or len(held) > MOST_CHOICES:
        return which_chip(game, held, facts if len(held) == 2 else "")
    return Finding(facts, rulings[0][0], spaces=tuple(held))


def lock_of(game: Game, space: Space) -> tuple[bool, str]:
    if space in game.locked:
        return True, "is in a completed Sequence, so it is locked"
    if any(space in run.spaces and game.chips[space] == run.colour for run in game.open_runs):
        return False, "ends a run longer than five, and the sheet doesn't say which five count, so it isn't locked"
    return False, "isn't in a Sequence, so it isn't locked"


def removal(query: Query) -> Finding:
    """Can Tom take the blue chip on the 5 of spades?"""
    game = query.game
    query.require(query.form is Form.YES_NO)
    query.need("can")
    jack_on_a_chip = query.has("jack") and query.has("chip") and not query.says("put|place")
    query.require(query.take("take", "one_eyed") or jack_on_a_chip)
    query.take("if", when=query.has("play", "use", "have") and query.says("one eyed|jack"))
    query.take("jack", "use", "play", "have", "with", "was", "against", "will")
    query.take("wants")
    query.take("that", when=query.says("that (?:allowed|legal)"))
    taker, owner = _taker_and_owner(query)
    # "Can I take a chip next to a corner?" is about any game.
    one_chip = query.has("pointing", "last") or any(
        spot.kind != "area" or query.has("definite") for spot in query.spots
    )
    query.require(one_chip or (owner and owner.kind == "named"))
    side = taker.side if taker and taker.people and taker.kind != "any" else None

    def judge(space: Space) -> tuple[bool | None, str]:
        locked, reason = lock_of(game, space)
        if game.chips[space] == side:
            return False, f"is {side}'s own, and a one-eyed Jack takes only an opponent's"
        if locked:
            return False, f"{reason}, and can't be taken"
        if game.winner:
            return None, f"{reason}, but {game.winner} has won, so the game is over"
        return True, f"{reason}, and {side or 'an opponent'} can take it with a one-eyed Jack"

    finding = judge_chip(query, owner, judge)
    if finding.spaces and set(finding.spaces) <= CORNERS:
        finding = replace(finding, holds=False)
    query.needs_asker |= bool(taker and not taker.people and finding.holds)
    return replace(finding, private=True)


def _taker_and_owner(query: Query) -> tuple[Party | None, Party | None]:
    """A taker who is None is any opponent of the chip's owner."""
    takers = [p for p in query.parties if p.agent or not ("take" in p.follows or _owns_a_chip(query, p))]
    owners = [party for party in query.parties if party not in takers]
    query.require(len(takers) < 2 and len(owners) < 2)
    query.parties.clear()
    query.stand_ins += [person for party in takers + owners if party.kind != "any" for person in party.people]
    taker, owner = next(iter(takers), None), next(iter(owners), None)
    if query.take("own"):
        query.require(taker and not owner)
        owner = taker
    elif taker and not taker.people and (owner or query.says("an opponent")):
        # Whoever speaks of taking blue's chip isn't blue, and "they" aren't the owner of "my" chip.
        taker = None
    if owner is None or (owner.kind == "them" and not owner.people):
        return taker, None
    return taker, query.resolve(owner)


def _owns_a_chip(query: Query, party: Party) -> bool:
    """In "can my one-eyed Jack take it" the asker owns the Jack, and in "can blue's team take it" nobody owns."""
    owns_the_jack = query.says(r"(?:my|our|s|their|his|her) (?:one eyed|jack|anti)") and "one_eyed" not in party.follows
    return party.owns and not owns_the_jack


def lock(query: Query) -> Finding:
    """Is the chip on the 7 of hearts locked?"""
    game, loose = query.game, query.take("loose")
    query.require(query.form is Form.YES_NO and query.take("locked") != loose)
    query.require(
        query.spots
        or query.has("pointing", "last", "just")
        or query.says(r"(?:my|our|\w+ s) chip (?:\w+)$|^is (?:it|that) \w+$")
    )
    query.take("one_eyed", "jack", "take", "part", "sequence", "done", "against")
    query.parties = [party for party in query.parties if party.kind != "them" or "locked" not in party.follows]
    query.take("have", "was", when=query.says("been"))
    query.require(
        not query.parties or query.parties[0].owns or query.has("just") or query.says(r"\w+ on the card_\w+ \w+$")
    )
    owner = query.party() if query.parties else None

    def judge(space: Space) -> tuple[bool, str]:
        locked, reason = lock_of(game, space)
        return locked != loose, reason

    finding = judge_chip(query, owner, judge)
    # Where there is no chip, it is no more safe than unsafe.
    absent = not any(space in game.chips for space in finding.spaces)
    return replace(finding, holds=None) if absent and not query.says("locked") else finding
