"""From a tidied question to the queries that it may be."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from companion.answers.polarity import AUXILIARY
from companion.answers.position.query import Amount, Form, Party, Query, Unfit
from companion.answers.position.readings import (
    BOUNDS,
    MOST_RESENSED,
    PLACES,
    PRONOUNS,
    is_about_this_game,
    is_legible,
    readings,
    resensed,
)
from companion.answers.position.spots import spots_in
from companion.answers.position.tokens import ZEROS, Token, tokens
from companion.answers.situation import Person, Situation
from companion.answers.wording import number_of
from companion.game import Colour, Game

#: Each costs a pass through the looks, which takes about a quarter of a millisecond.
MOST_QUERIES = 48

_I_AM = (
    r"(?:i am|we are|i was|i play|we play|(?:we )?were|(?:me and (?:my )?\w+|(?:my )?\w+ and i) are)"
    r"(?: playing| on| using)?(?: as| with| for)?|(?:i|we)(?: have| have got| got| use)(?= the| \w+ ,)"
    r"|(?:my|our) (?:chips|counters|pieces|team|side|colour) (?:are|is|s)|(?:mine|ours) are"
)
_INTRODUCTION = re.compile(
    rf"(?:^|(?<=, )|(?<=\bso )|(?<=\bok ))(?:{_I_AM}|as)(?: the| team)? (?P<who>blue|green|red|player_\d+)s?"
    r"(?P<team>(?: s)? (?:team|side))?(?: player| ones?| chips| counters| pieces| tokens)?"
    r"(?:(?: ,| and| so)? (?!right$|s )|(?<=\w)$)"
)
_COLOURED_FIVE = re.compile(
    r"\b(?:five|5) (blue|green|red)s?(?: \w+s)? in a (?:row|line)\b"
    r"|\ba (?:row|line|run) of (?:five|5) (blue|green|red)s?(?: chips| counters| pieces| tokens)?\b"
)
#: "Who is ahead? Is it blue?" asks whether blue is.
_GUESS = re.compile(r"^who.* (?:, (?:is|was) it|is it ,) (?:blue|green|red|player_\d+)(?: s)?$")
#: "Blue's chip count", as against "does blue's line count?"
_TALLY = re.compile(
    rf"^(?!(?:{AUXILIARY}) )(?!.* do(?:es)? ).*(?:chip|piece|token|sequence|line) (?:count|tally|total)\b(?!.* right$)"
)
_LOOKING_AHEAD = frozenset({"need", "away", "left", "more", "enough", "can", "will", "if", "must", "close", "turn"})
_SLOTS = PLACES | {"number", "or_more", "filler", "break", "s", "by", *BOUNDS}


def queries(marked: str, table: Situation, game: Game) -> Iterator[list[Query]]:
    """In batches, the likeliest first. Those of one batch are equally likely."""
    marked, table = _introduced(marked, table)
    marked = _COLOURED_FIVE.sub(lambda found: f"a {found[1] or found[2]} sequence", marked)
    legible = list(dict.fromkeys(map(tuple, filter(is_legible, readings(list(tokens(marked)))))))
    left = MOST_QUERIES
    for words in range(MOST_RESENSED + 1):
        for reading in legible if words == 0 else filter(is_about_this_game, legible):
            batch = list(islice(resensed(list(reading), words), left + 1))
            if (left := left - len(batch)) < 0:
                return
            yield [query for each in batch if (query := _query_or_none(each, table, game))]


def _introduced(marked: str, table: Situation) -> tuple[str, Situation]:
    """Takes "I'm green" or "I'm Tom" out of the question, and makes them the asker."""
    found = _INTRODUCTION.search(marked)
    if not found or not (rest := marked.replace(found[0], "", 1).strip(" ,")):
        return marked, table
    if not found["who"].startswith("player_"):
        return rest, table if table.me and table.me.side == found["who"] else replace(table, asker=Colour(found["who"]))
    _, person = table.known_by_name[int(found["who"].removeprefix("player_"))]
    is_me = person.seat is not None and found[0].startswith(("i am player", "as player")) and not found["team"]
    return rest, replace(table, asker=person.seat if is_me else person.side)


def _query_or_none(reading: list[Token], table: Situation, game: Game) -> Query | None:
    try:
        return _query(reading, table, game)
    except Unfit:
        return None


def _asks_yes_or_no(reading: Sequence[Token]) -> bool:
    return bool(re.fullmatch(AUXILIARY, reading[0].text.removesuffix(" it"))) and all(
        t.idea != "break" for t in reading
    )


def _query(reading: list[Token], table: Situation, game: Game) -> Query:
    ideas = {token.idea for token in reading} - _SLOTS - PRONOUNS - {"side"}
    # "Does Tom think he has won?" asks about Tom's mind.
    Query.refuse("unknown" in ideas or ("says" in ideas and _asks_yes_or_no(reading) and "confirm" not in ideas))
    parties, spots = _parties(reading, table, game), spots_in(reading, table.pointed)
    if any(token.idea == "side" and token.text.endswith("s") for token in reading):
        ideas.add("plural")
    if any(spot.kind == "area" for spot in spots):
        ideas -= {"beside", "corner"}
    text, alternatives = " ".join(token.text for token in reading), "or" in ideas
    if _joined(reading):
        ideas.discard("or")
    # "A line to finish" and "is blue to win?" speak of what is still to come.
    pairs = {(token.text, after.idea) for token, after in pairwise(reading)}
    Query.refuse(pairs & {("to", "made"), ("to", "done"), ("to", "win")} and not ideas & _LOOKING_AHEAD)
    form = _form(reading, text, ideas)
    denials = sum(token.idea in ("not", "no", "nobody") for token in reading)
    # Speech answers "has nobody won?" both ways, and "is blue or green ahead?" neither way.
    denials += bool(denials) * sum(token.text in ZEROS for token in reading)
    two_faced = denials > ("confirm" in ideas) or (alternatives and not re.search(r"\b(?:either|at all)\b", text))
    ideas -= {"count", "what", "why", "confirm", "says", "not", "no"}
    return Query(table, game, form, ideas, parties, _amounts(reading), spots, text, bool(denials), two_faced)


def _form(reading: Sequence[Token], text: str, ideas: set[str]) -> Form:
    """Also takes from `ideas` those that only seem to ask, as in "is 9 the number of chips which are down?"."""
    has_number = any(token.idea == "number" for token in reading)
    if _asks_yes_or_no(reading) or _GUESS.search(text):
        ideas -= {"who", "what"}
        Query.refuse("count" in ideas and not has_number)
        return Form.YES_NO
    if _TALLY.search(text) and "why" not in ideas:
        ideas -= {"counts", "score"}
        return Form.COUNT
    if "count" in ideas or ("total" in ideas and not has_number and not re.search(rf", (?:{AUXILIARY}) ", text)):
        return Form.COUNT
    return Form.OPEN if ideas & {"who", "what", "why"} else Form.YES_NO


def _joined(reading: Sequence[Token]) -> bool:
    """Whether every "or" stands between two sides."""
    ideas = ["", *(token.idea for token in reading), ""]
    return all(ideas[at - 1] == ideas[at + 1] == "side" for at, idea in enumerate(ideas) if idea == "or")


def _amounts(reading: Sequence[Token]) -> list[Amount]:
    meant = [token for token in reading if token.idea != "filler"]
    amounts = []
    for at, token in enumerate(meant):
        if token.idea == "number":
            bound = meant[at - 1].idea if at and meant[at - 1].idea in BOUNDS else None
            open_ended = any(other.idea == "or_more" for other in meant[at : at + 3])
            amounts.append(Amount(number_of(token.text) or 0, "at_least" if open_ended else bound))
    bounds = [token.idea for token in meant if token.idea in (*BOUNDS, "or_more")]
    if bounds == ["exactly"] and len(amounts) == 1:
        return [replace(amounts[0], bound="exactly")]
    Query.require(len(bounds) == sum(amount.bound is not None for amount in amounts))
    return amounts


def _parties(reading: Sequence[Token], table: Situation, game: Game) -> list[Party]:
    parties: list[Party] = []
    latest: Party | None = None
    for at, token in enumerate(reading):
        if token.idea != "side" and token.idea not in PRONOUNS:
            continue
        before = reading[at - 1] if at else Token("", "")
        after = [other.idea for other in reading[at + 1 : at + 4]] + [""] * 3
        party = _party(token, latest, after[0], table, game)
        if after[0] == "team" or after[:2] == ["s", "team"]:
            party = replace(party, people=tuple(map(Person, party.sides)))
            after = after[after.index("team") + 1 :]
        owns = token.idea in ("my", "their") or after[0] in ("s", "chip") or before.text == "the"
        owns = owns and "turn" not in after[:2]
        owns = owns or (token.idea == "side" and (after[0] == "sequence" or token.text.endswith("s")))
        follows = frozenset(other.idea for other in reading[:at])
        party = replace(party, owns=owns, agent=before.idea == "by", follows=follows)
        latest = party if party.kind == "named" else latest
        repeats = token.idea != "side" or "break" in follows or "on" in follows
        if after[0] == "says":
            continue
        if before.idea in ("and", "or") and at > 1 and reading[at - 2].idea in ("side", "me") and parties:
            Query.require(party.people and parties[-1].people)
            parties[-1] = replace(
                parties[-1], people=parties[-1].people + party.people, kind="any" if before.idea == "or" else "all"
            )
        elif not (repeats and after[0] != "chip" and any(_same(party, other) for other in parties)):
            parties.append(party)
    return parties


def _same(one: Party, other: Party) -> bool:
    return (one.kind, one.people) == (other.kind, other.people)


def _party(token: Token, latest: Party | None, next_idea: str, table: Situation, game: Game) -> Party:
    """`latest` is whom a "he" or a "they" would point back to."""
    if token.idea == "side":
        if token.text.startswith("player_"):
            return Party((table.known_by_name[int(token.text.removeprefix("player_"))][1],))
        return Party((Person(Colour(token.text.removesuffix("s"))),))
    if token.idea in ("me", "my"):
        me = table.me
        if me and token.text in ("we", "us", "our", "ours"):
            me = Person(me.side)
        return Party((me,) if me else (), "me")
    if token.idea in ("anyone", "nobody", "everyone"):
        return Party(tuple(map(Person, game.sides)), "all" if token.idea == "everyone" else "any")
    if token.idea == "winners":
        Query.require(game.winner)
        return Party(tuple(Person(side) for side in game.sides if side == game.winner))
    if latest and (token.idea in ("they", "he") or (token.idea == "their" and next_idea != "chip")):
        return latest
    Query.require(token.idea != "he")
    own = latest.sides if latest else (table.me.side,) if table.me else game.sides
    others = tuple(Person(side) for side in game.sides if side not in own)
    if latest and len(others) > 1:
        return Party(others, "any")
    return Party(others if len(others) == 1 else (), "them")
