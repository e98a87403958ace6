"""Looks at the turn and the order of play."""

from companion.answers.claims import Finding
from companion.answers.position.query import Form, Party, Query
from companion.answers.reply import sentence
from companion.answers.situation import Person, Situation
from companion.game import Game


def is_among(person: Person, party: Party) -> bool | None:
    """None where only the side is known, and the question names one player of it."""
    people = (Person(party.side),) if party.kind == "all" else party.people
    seats = {one.seat for one in people if one.side == person.side}
    if not seats or None in seats:
        return bool(seats)
    return None if person.seat is None else person.seat in seats


def called(table: Situation, person: Person) -> str:
    name = table.name(person)
    return name if name == person.side else f"{name} ({person.side})"


def whose_turn(table: Situation, game: Game) -> str:
    if game.winner:
        return f"It is nobody's turn: {game.winner} has won."
    if table.next_up is None:
        return "No move has been seen yet. The player on the dealer's left starts."
    name = table.name(table.next_up)
    return f"It is {name}'s turn" + ("." if name == table.next_up.side else f", for {table.next_up.side}.")


def turn(query: Query) -> Finding:
    """Whose turn is it? Does Tom go next?"""
    table, game = query.table, query.game
    query.require(query.form is not Form.COUNT and (query.parties or query.has("who")))
    query.require(
        query.has("turn", "next")
        or (query.has("now", "must") and (query.has("play", "playing") or query.says(r"(?:is it|it is|it be) \w+ now")))
        or query.says(r"^should \w+ go$|^is \w+ on$")
    )
    query.require(query.anchored or not query.has("must"))
    query.take("have", when=query.has("next") or game.winner or query.says("the (?:move|turn)"))
    query.take("another", when=game.winner)
    if len(query.parties) > 1:
        query.ignore_asker()
    query.take("can", when=query.has("now"))
    what_is_played = query.has("play", "next") and query.has("turn", "next") and not query.says("^can|^will")
    query.take("chip", "cards", "board", when=what_is_played)
    query.take("turn", "next", "play", "playing", "who", "team", "will", "must", "that")
    holds = None
    if query.form is Form.YES_NO:
        party = query.player()
        holds = False if game.winner else is_among(table.next_up, party) if table.next_up else None
    return Finding(whose_turn(table, game), holds)


def order(query: Query) -> Finding:
    """Who plays after Tom? Does green go before red?"""
    table, game = query.table, query.game
    step = query.take("after") - query.take("before")
    query.take("done", "have", "was", when=query.says("^after|when|once"))
    query.require(step and query.form is not Form.COUNT and query.anchored)
    query.take("play", "playing", "turn", "next", "who", "team", "will", "must")
    marks = [party for party in query.parties if party.follows & {"after", "before"}]
    query.require(marks)
    step *= -1 if marks[0].agent else 1
    query.parties.remove(marks[0])
    mark = query.resolve(marks[0]).person
    if mark.seat is None:
        neighbour = table.alone(game.sides[(game.sides.index(mark.side) + step) % len(game.sides)])
    else:
        neighbour = table.seated(mark.seat + step)
    holds = is_among(neighbour, query.player()) if query.form is Form.YES_NO else None
    text = f"{called(table, neighbour)} plays straight {'after' if step > 0 else 'before'} {called(table, mark)}"
    return Finding(sentence(text), holds)
