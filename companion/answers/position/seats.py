"""Looks at who is playing: their colours, their partners and the size of their hands."""

from companion.answers.claims import Finding
from companion.answers.position.query import Form, Query, one_count
from companion.answers.reply import listed, sentence
from companion.answers.situation import Person, Situation
from companion.game import Colour, Game, counted


def line_up(table: Situation, game: Game, *sides: Colour) -> str:
    """Who plays each of these sides, or else each side."""
    teams = []
    for side in sides or game.sides:
        names = list(dict.fromkeys(name.strip() for name, person in table.known_by_name if person.side == side))
        teams += [f"{listed(names)} {'play' if len(names) > 1 else 'plays'} {side}"] if names else []
    return " ".join(map(sentence, teams)) or f"The sides in this game are {listed(game.sides or ['not known yet'])}."


def allegiance(query: Query) -> Finding:
    """Is Tom green? Are Tom and Dave partners? Who is on blue? Is red playing?"""
    table, game = query.table, query.game
    query.require(query.form is not Form.COUNT and query.parties and all(party.people for party in query.parties))
    query.require(all(party.kind in ("named", "me", "all") for party in query.parties))
    people = [person for party in query.parties for person in party.people]
    paired, opposed = query.take("partner", "with"), query.take("against")
    about_teams = query.take("team", "colour") or paired or opposed
    playing = query.take("playing")
    query.take("who", "play", "use", "same", "both", "part")
    if query.says("(?:blue|green|red|s|colour) (?:chips|counters|pieces|tokens|ones?)") and len(people) == 2:
        query.take("chip", "have")
    query.take("was", when=game.winner)
    colours = sum(person.seat is None for person in people)
    holds = None
    if query.form is Form.OPEN:
        query.require(about_teams or playing or colours)
        query.require(
            query.says("who|colour|team|side|partner|teammate") and (query.parties[0].kind == "named" or table.seats)
        )
    elif len(people) == 1 and paired and query.take("have"):
        query.require(table.head_count)
        holds = table.head_count != len(game.sides)
    elif len(people) == 1:
        query.require(
            colours
            and not query.has("now")
            and (query.says("one of the") if about_teams else playing or query.says("in (?:this|the) game"))
        )
        holds = people[0].side in game.sides
    else:
        query.require(colours == 1 or (about_teams and len(people) == 2) or (paired and not colours))
        query.require(query.says(r"player_\d+|am i (?:blue|green|red)"))
        holds = (len({person.side for person in people}) == 1) != opposed
    query.parties.clear()
    sides = dict.fromkeys(person.side for person in people if person.side in game.sides)
    return Finding(line_up(table, game, *(sides if len(people) > 1 or holds is None else ())), holds)


def head_count(query: Query) -> Finding:
    """How many are playing? How many teams are there? How many are on Tom's team?"""
    table, game = query.table, query.game
    query.require(query.has("game", "playing", "now") or any(party.kind == "named" for party in query.parties))
    query.require(query.form is Form.COUNT or query.amounts)
    query.take("playing", "have", "total", "board", "that")
    query.ignore_asker()
    amount, people = query.amount(), table.head_count
    if query.parties:
        query.need("players", "team")
        side = query.party().side
        query.require(people)
        count, text = (people or 0) // len(game.sides), line_up(table, game, side)
        text = f"{side.capitalize()} has {counted(count, 'player')}. {text}"
    elif query.take("team", "colour"):
        count, text = len(game.sides), f"This game has {len(game.sides)} sides: {listed(game.sides or ['none'])}."
    else:
        query.need("players")
        query.require(people)
        count, text = people or 0, f"{people} people are playing this game."
    return Finding(text, amount.test(count) if amount else None, count)


def hand_size(query: Query) -> Finding:
    """How many cards does Tom have?"""
    query.need("cards")
    if query.says("hand size") and not query.amounts:
        query.form = Form.COUNT
    query.require(query.parties and query.parties[0].people and (query.form is Form.COUNT or query.amounts))
    dealt = query.take("was", "did", "start")
    query.take("have", "team", "with", "both", "left", "must", "can", *(["play"] if query.has("with") else []))
    table, amount, party = query.table, query.amount(), query.player()
    size = one_count(table.dealt if dealt else table.cards(person) for person in party.people)
    query.require(size is not None or party.kind == "named")
    if size is None:
        return Finding("The app doesn't know that hand's size. Set the game up with its players, and it will.")
    who = listed(_holder(table, person) for person in party.people)
    verb = "dealt" if dealt else "to hold"
    text = f"{who} {'are each' if len(party.people) > 1 else 'was' if dealt else 'is'} {verb} {counted(size, 'card')}"
    return Finding(sentence(text), amount.test(size) if amount else None, size)


def hidden_hand(query: Query) -> Finding:
    """Does green have a Jack? What cards is Tom holding?"""
    query.need("have")
    query.require(query.parties and query.parties[0].kind != "me" and query.form is not Form.COUNT)
    query.require(not query.has("on") and (query.take("jack", "one_eyed", "two_eyed", "cards") or query.spots))
    query.parties.clear()
    query.spots.clear()
    return Finding("The app can't see anyone's cards.")


def _holder(table: Situation, person: Person) -> str:
    return table.name(person) if table.name(person) != person.side else f"each {person.side} player"
