"""Cards, spaces and single chips."""

from collections.abc import Callable
from dataclasses import replace

from companion.answers.labels import Stance
from companion.answers.position.inquiry import Inquiry, agreed, evaluates, some, told
from companion.answers.query import Finding, place_name
from companion.answers.reply import listed
from companion.answers.sums import whereabouts
from companion.game import Colour, Place, Space, counted

CHIPS_IN_BOX = {Colour.BLUE: 50, Colour.GREEN: 50, Colour.RED: 35}
#: Cards that an answer names. The board lights them all.
MOST_NAMED = 5

#: What is true of one chip, and a clause that says so.
ChipTest = Callable[[Space], tuple[bool | None, str]]


def chip_name(it: Inquiry, space: Space) -> str:
    return f"{it.game.chips[space]}'s chip on {space.name}"


def about_a_chip(it: Inquiry, test: ChipTest) -> Finding:
    """Asks which chip only where those that fit the query differ in the answer."""
    query, chips = it.query, it.game.chips
    meant = [space for space in sorted(_asked_spaces(it)) if chips.get(space) in it.sides(query.whom)]
    if query.name == "take" and query.who:
        meant = [space for space in meant if chips[space] != query.who.side] or meant
    if not meant:
        whose = f"{query.whom.side} chip" if query.whom else "chip"
        place = f" on the {place_name(query.place)}" if query.place else ""
        return Finding(f"There {it.is_} no {whose}{place}{it.where}.", it.without_it, spaces=query.spaces)
    truths, clauses = zip(*map(test, meant), strict=True)
    if len(meant) == 1 or (query.place and agreed(truths) is not None):
        return Finding(told(clauses), truths[0], spaces=meant)
    options = tuple((f"{chip_name(it, space)} ({space})".capitalize(), space) for space in meant if len(meant) < 5)
    return Finding("Which chip? Tap it on the board.", spaces=meant, asks="chip", options=options)


def _lock(it: Inquiry, space: Space) -> tuple[bool, str]:
    if space in it.game.locked:
        return True, f"{chip_name(it, space)} {it.is_} locked in a Sequence"
    if any(space in run.spaces for run in it.game.open_runs):
        return False, f"{chip_name(it, space)} {it.is_} not locked, since a five without it can count instead"
    return False, f"{chip_name(it, space)} {it.is_} in no Sequence, and so not locked"


@evaluates("locked")
def locked(it: Inquiry) -> Finding:
    return about_a_chip(it, lambda space: _lock(it, space))


@evaluates("in_sequence")
def in_sequence(it: Inquiry) -> Finding:
    def test(space: Space) -> tuple[bool | None, str]:
        if space not in it.game.locked and any(space in run.spaces for run in it.game.open_runs):
            return None, f"{chip_name(it, space)} {it.is_} in a longer run, and the table may pick which five count"
        return _lock(it, space)

    return about_a_chip(it, test)


@evaluates("take_last")
def take_last(it: Inquiry) -> Finding:
    chips, who = it.game.chips, it.query.who
    sides = [side for side in it.sides(it.query.whom) if it.query.whom or not who or side != who.side]
    last = next((move for move in reversed(it.game.moves) if isinstance(move, Place) and move.colour in sides), None)
    if last is None or chips.get(last.space) != last.colour:
        return Finding("I have seen no such chip played that is still on the board.")
    return take(replace(it, query=replace(it.query, place=last.space)))


@evaluates("take")
def take(it: Inquiry) -> Finding:
    def test(space: Space) -> tuple[bool, str]:
        is_locked, clause = _lock(it, space)
        if it.game.winner:
            return False, f"the game is over, so {chip_name(it, space)} can't be taken"
        if it.query.who and it.query.who.side == it.game.chips[space]:
            return False, f"a one-eyed Jack takes only an opponent's chip, and that is {chip_name(it, space)}"
        taker = f"{it.query.who.side}'s" if it.query.who else "an opponent's"
        return not is_locked, f"{clause}: {taker} one-eyed Jack {'cannot' if is_locked else 'can'} take it"

    return about_a_chip(it, test)


@evaluates("locked_list")
def locked_list(it: Inquiry) -> Finding:
    game, sides = it.game, it.sides(it.query.whom)
    spaces = {side: sorted(space for space in game.locked if game.chips[space] == side) for side in sides}
    now = "" if game.winner else " now"
    text = (
        told(f"{side} {it.has} {len(each)} chips locked{now}" + _on(each) for side, each in spaces.items() if each)
        or f"There {it.is_} no locked{f' {sides[0]}' * (len(sides) == 1)} chip{now}."
    )
    return it.counting(text, (space for each in spaces.values() for space in each))


def _on(spaces: list[Space]) -> str:
    return f", on {listed(space.name for space in spaces)}" if 0 < len(spaces) <= MOST_NAMED else ""


@evaluates("takeable")
def takeable(it: Inquiry) -> Finding:
    game, who = it.game, it.query.who
    if game.winner:
        return it.counting("The game is over, so no chip can be taken.", ())
    victims = [side for side in it.sides(it.query.whom) if not who or side != who.side]
    loose = [space for space, side in game.chips.items() if side in victims and space not in game.locked]
    counts = {side: sum(game.chips[space] == side for space in loose) for side in victims}
    text = it.tally(counts, "chip", " that an opponent's one-eyed Jack can take")
    return it.counting(text or "A one-eyed Jack takes only an opponent's chip.", loose)


@evaluates("dead", "find")
def dead(it: Inquiry) -> Finding:
    card, game = it.query.card, it.game
    if card is None or not card.spaces:
        return replace(whereabouts(it.query), holds=False if card and it.query.stance is Stance.FITS else None)
    match [game.chips[space] for space in card.spaces if space in game.chips]:
        case []:
            state = f"{it.has} both its spaces open"
        case [owner]:
            state = f"{it.has} one open space, and a {owner} chip on the other"
        case _:
            swap = "" if game.winner else ". Whoever holds it may swap it on their turn"
            state = f"{it.is_} dead, with both its spaces covered{swap}"
    return Finding(f"The {card.name} {state}.", game.is_dead(card), spaces=card.spaces)


@evaluates("dead_list")
def dead_list(it: Inquiry) -> Finding:
    cards = it.game.dead_cards
    named = f": the {listed(card.name for card in cards)}" if 0 < len(cards) <= MOST_NAMED else ""
    text = f"The board {it.has} {some(len(cards), 'dead card')}{named}."
    return Finding(text, bool(cards), len(cards), [space for card in cards for space in card.spaces])


def _asked_spaces(it: Inquiry) -> list[Space]:
    return [space for space in it.area if not space.is_corner and (not it.query.place or space in it.query.spaces)]


@evaluates("open_spaces")
def open_spaces(it: Inquiry) -> Finding:
    found = [space for space in _asked_spaces(it) if space not in it.game.chips]
    subject = place_name(it.query.place) if it.query.place else "board"
    return it.counting(f"The {subject} {it.has} {some(len(found), 'open space')}{it.where}.", found)


@evaluates("chips")
def chips(it: Inquiry) -> Finding:
    query, on = it.query, it.game.chips
    found = [space for space in _asked_spaces(it) if on.get(space) in it.sides(query.who)]
    counts = {side: sum(on[space] == side for space in found) for side in it.sides(query.who)}
    where = f" on the {place_name(query.place)}" if query.place else it.where or " on the board"
    total = f" There {'were' if it.game.winner else 'are'} {len(found)} in all{where}."
    return it.counting(it.tally(counts, "chip", where) + total * (len(found) > max(counts.values())), found)


def _down(it: Inquiry) -> dict[Colour, int]:
    return {side: list(it.game.chips.values()).count(side) for side in it.game.sides}


@evaluates("more_chips", "fewer_chips", "same_chips")
def compare_chips(it: Inquiry) -> Finding:
    down = _down(it)
    gaps = [down[side] - down[other] for side in it.sides(it.query.who) for other in it.rivals(side)]
    holds = {"more_chips": min(gaps) > 0, "fewer_chips": max(gaps) < 0}.get(it.query.name, not any(gaps))
    return Finding(it.tally(down, "chip", " on the board"), holds, max(0, min(gaps)))


@evaluates("supply")
def supply(it: Inquiry) -> Finding:
    left = {side: max(0, CHIPS_IN_BOX[side] - _down(it)[side]) for side in it.sides(it.query.who)}
    text = told(
        f"with a full set, {side} {it.has} {counted(count, 'chip')} off the board" for side, count in left.items()
    )
    return Finding(text, count=sum(left.values()))
