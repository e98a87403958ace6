"""Who is playing, on which side, and whose turn it is."""

from companion.answers.position.inquiry import Inquiry, agreed, evaluates, is_them, told
from companion.answers.query import Finding
from companion.answers.reply import listed
from companion.answers.situation import Subject
from companion.game import counted

_NO_SEATS = "I haven't been told who is playing."


def _next_up(it: Inquiry) -> Subject | None:
    table, turn = it.table, it.game.turn
    return table.seated(table.to_play) if table.to_play is not None else table.alone(turn) if turn else None


@evaluates("to_play")
def to_play(it: Inquiry) -> Finding:
    if it.game.winner:
        return Finding(f"{it.game.winner.capitalize()} won the game, so it is nobody's turn.", False)
    if (due := _next_up(it)) is None:
        return Finding("I have seen no move yet. The player on the dealer's left starts.")
    name = it.table.name(due)
    return Finding(f"It is {name}'s turn{f', for {due.side}' * (name != due.side)}.", is_them(due, it.query.who))


@evaluates("after", "before")
def order_of_play(it: Inquiry) -> Finding:
    table, query = it.table, it.query
    order = [table.seated(seat) for seat in range(len(table.seats))] or [Subject(side) for side in it.game.sides]
    if not query.whom:
        return Finding(f"Play goes clockwise: {', then '.join(map(table.name, order))}.")
    step = 1 if query.name == "after" else -1
    pairs = [(order[(at + step) % len(order)], each) for at, each in enumerate(order) if is_them(each, query.whom)]
    text = told(f"{table.name(one)} plays {query.name} {table.name(other)}" for one, other in pairs)
    return Finding(text, any(is_them(one, query.who) for one, _ in pairs))


@evaluates("dealt_by")
def dealt_by(it: Inquiry) -> Finding:
    first = next(iter(it.table.made_by), _next_up(it))
    if it.game.start or first is None or first.seat is None:
        return Finding("I haven't been told who dealt. The dealer sits on the right of whoever started.")
    dealer = it.table.seated(first.seat - 1)
    text = f"{it.table.name(first)} starts the game, so the dealer is {it.table.name(dealer)}."
    return Finding(told([text]), is_them(dealer, it.query.who))


@evaluates("side_of", "partners", "head_count")
def teams(it: Inquiry) -> Finding:
    table, who, whom = it.table, it.query.who, it.query.whom
    same = who.side == whom.side if who and whom else None
    sides = dict.fromkeys(party.side for party in (who, whom) if party) or it.game.sides
    if not (heads := table.head_count):
        return Finding(f"{_NO_SEATS} The sides are {listed(it.game.sides)}.", same)
    size = heads // len(it.game.sides)
    names = {side: [name for person in table.team(side) if (name := table.name(person)) != side] for side in sides}
    text = told(
        f"{side} {it.has} {counted(size, 'player')}" + f": {listed(each)}" * (len(each) == size)
        for side, each in names.items()
    )
    count = size * len(sides)
    return Finding(text, it.query.admits(count) if it.query.name == "head_count" else same, count)


@evaluates("side_count", "in_play")
def sides(it: Inquiry) -> Finding:
    count = len(it.game.sides)
    return Finding(
        f"This game {it.has} {counted(count, 'side')}: {listed(it.game.sides)}.", it.query.admits(count), count
    )


@evaluates("hand_of")
def hand_of(it: Inquiry) -> Finding:
    table, who = it.table, it.query.who
    people = [who] if who and who.seat is not None else [each for side in it.sides(who) for each in table.team(side)]
    hands = {
        person: cards for person in people or map(Subject, it.sides(who)) if (cards := table.cards(person)) is not None
    }
    if not hands:
        return Finding(f"{_NO_SEATS} A hand's size goes by how many they are.")
    text = told(f"{table.name(person)} should hold {counted(cards, 'card')}" for person, cards in hands.items())
    sizes = set(hands.values())
    return Finding(text, agreed(map(it.query.admits, sizes)), sizes.pop() if len(sizes) == 1 else None)
