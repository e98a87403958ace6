"""Looks at a card's spaces: whether it is dead, where it can go and who is on it."""

from companion.answers.claims import Finding
from companion.answers.lookup import whereabouts
from companion.answers.position.query import Form, Query, Spot, agreed
from companion.answers.position.spots import space_name
from companion.answers.reply import listed, sentence
from companion.game import Game, counted

#: To suppose that one holds a card changes nothing on the board.
_IF_HELD = r"if \w+ (?:have|has|had|held|drew|got)(?: got)? (?:the card_\w+|an? card_\w+|it)"


def occupants(game: Game, spot: Spot) -> str:
    if spot.card and len(spot.spaces) != 1:
        return whereabouts(spot.card, game)
    (space,) = spot.spaces
    return sentence(
        f"{space_name(space)} " + (f"has a {game.chips[space]} chip on it" if space in game.chips else "is open")
    )


def dead(query: Query) -> Finding:
    """Is the 7 of hearts dead? Can I still play it?"""
    game = query.game
    cards = [spot.card for spot in query.spots if spot.kind == "card" and spot.card]
    query.require(cards and len(cards) == len(query.spots) and query.form is Form.YES_NO)
    query.spots.clear()
    swaps = query.has("can") and (query.take("swap") or query.take("take", when=query.says("rid of.* dead")))
    asks_dead = query.take("dead") or swaps
    query.take("wants", "swap", when=query.says("dead") or query.has("can"))
    ways = ("play", "use", "covered") if query.says("cover|be covered") else ("play", "use")
    asks_alive = query.take("alive") or (not asks_dead and query.has("can") and query.take(*ways))
    query.require(asks_dead != asks_alive and not query.says("^was|^were"))
    if asks_alive:
        query.require(len(cards) == 1)
        query.take("play", "use", "chip", "open", "space", "board", "two_eyed", "with", "was")
    query.take("another", when=swaps)
    query.take("if", when=query.says(_IF_HELD))
    query.take("can", "cards", "have", "counts", "will", "team", "that", "was", *(["both"] if len(cards) > 1 else []))
    if asks_dead and query.has("both") and query.has("covered"):
        query.take("both", "covered", "space")
    # A card is dead for every side alike, so it doesn't matter whose it is.
    del query.parties[:1]
    holds = agreed(game.is_dead(card) == asks_dead for card in cards) if all(card.spaces for card in cards) else None
    text = " ".join(whereabouts(card, game) for card in cards)
    if game.winner and asks_alive and holds:
        holds, text = None, f"{text} But {game.winner} has won, so the game is over."
    return Finding(text, holds, spaces=tuple(space for card in cards for space in card.spaces), private=True)


def where(query: Query) -> Finding:
    """Where can the queen of clubs go? Who is on it?"""
    game = query.game
    bare = query.terse and not query.parties and query.ideas <= {"cards"}
    query.require(query.spots and (query.form is Form.OPEN or bare))
    spots = [query.spot("card", "space") for _ in query.spots.copy()]
    about_chips = query.take("who", "chip", "colour")
    query.take("can", "play", "have", "open", "space", "board", "cards", "covered")
    query.ignore_asker()
    lit = [[space for space in spot.spaces if about_chips or space not in game.chips] or spot.spaces for spot in spots]
    text = " ".join(occupants(game, spot) for spot in spots)
    return Finding(text, spaces=tuple(space for spaces in lit for space in spaces), private=not about_chips)


def vacancy(query: Query) -> Finding:
    """Is there a free space for the 9 of diamonds? Are both covered? How many are left?"""
    game, spot = query.game, query.spot("card", "space")
    query.require(spot.spaces)
    query.ignore_asker()
    asks_covered = query.take("covered", "done") or (query.has("both") and query.take("chip", "play"))
    playable = query.form is Form.COUNT and query.has("can") and query.has("play")
    any_room = query.has("space") and (query.has("there", "still", "have") or query.terse) and query.form is Form.YES_NO
    asks_open = query.take("open", "left") or playable or (any_room and not asks_covered and not query.amounts)
    query.require(asks_covered != asks_open)
    both, amount = query.take("both"), query.amount()
    query.take("if", "will", when=query.says(_IF_HELD))
    query.take("space", "have", "cards", "board", "was", "with" if asks_covered else "can", "chip", "play")
    count = sum((space in game.chips) == asks_covered for space in spot.spaces)
    holds: bool | None = count > 0
    if both:
        query.require(amount is None or amount.value == len(spot.spaces))
        holds = count == len(spot.spaces)
    elif amount:
        holds = amount.test_reached(count)
    elif asks_covered and 0 < count < len(spot.spaces) and not query.has("anywhere"):
        holds = None
    return Finding(occupants(game, spot), holds, count, spot.spaces, private=spot.kind == "card")


def occupant(query: Query) -> Finding:
    """Is there a chip on the 7 of hearts? Is blue on it? Is the chip there Tom's?"""
    game, spot = query.game, query.spot("card", "space")
    query.require(
        spot.spaces and query.has("on", "chip", "covered", "both", "space") and (query.parties or query.has("chip"))
    )
    query.require(query.has("on", "covered", "space") or not query.has("have"))
    definite = query.has("definite") and not query.has("there")
    query.take("chip", "have", "covered", "space", "team", "cards", "board", "colour", "that")
    both, amount, party = query.take("both"), query.amount(), query.party_or_any()
    owners = [game.chips[space] for space in spot.spaces if space in game.chips]
    count = sum(owner in party.sides for owner in owners)
    holds = party.test(lambda side: side in owners)
    if both or amount:
        holds = amount.test_reached(count) if amount else count == len(spot.spaces)
    elif definite and 0 < count < len(owners):
        holds = None
    return Finding(occupants(game, spot), holds, count, spot.spaces)


def dead_list(query: Query) -> Finding:
    """Which cards are dead? How many?"""
    query.require(
        query.has("there", "now", "board") or query.says(r"(?:which|what|many|any|show|list)(?: \w+)? (?:dead )?cards")
    )
    query.need("dead")
    query.take("cards", "board", "total")
    cards, amount = query.game.dead_cards, query.amount()
    names = listed([f"the {card.name}" for card in cards] or [""])
    text = f"{counted(len(cards), 'card')} {'is' if len(cards) == 1 else 'are'} dead: {names}."
    spaces = tuple(space for card in cards for space in card.spaces)
    holds = amount.test(len(cards)) if amount else bool(cards)
    return Finding(text if cards else "No card is dead yet.", holds, len(cards), spaces)
