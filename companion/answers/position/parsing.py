"""From a tidied question to the queries that it may be: first whole, then without its small talk."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from companion.answers.polarity import AUXILIARY
from companion.answers.position.query import Amount, Form, Party, Query, Unfit
from companion.answers.position.spots import spots_in
from companion.answers.position.tokens import Token, tokens
from companion.answers.situation import Person, Situation
from companion.answers.wording import number_of
from companion.game import Colour, Game

#: Places tried for cutting off small talk, at each end. Each pair of them costs a pass through the looks.
MOST_CUTS = 3

_INTRODUCTION = re.compile(
    r"(?:^|(?<=, )|(?<=\bso )|(?<=\bok ))(?:i am|we are|i play|we play|were)(?: playing| on)?(?: as| the| team)? "
    r"(blue|green|red)s?(?: team| side)?(?: ,| and| so)? (?!right$)"
)
_OPENER = re.compile(rf"(?:{AUXILIARY})\b")
#: Small talk may hold these. Any other idea could change what is asked.
_CHATTY = frozenset(
    {"unknown", "filler", "break", "s", "by", "on", "and", "with", "that", "what", "says", "not", "no", "both", "more"}
    | {"me", "my", "they", "he", "their", "everyone", "anyone", "nobody", "game", "board", "now", "still", "there"}
    | {"have", "did", "was", "can", "will", "play", "playing", "over", "just", "done", "made"}
)
_BOUNDS = ("exactly", "at_least", "at_most", "over_number", "under_number")
_SLOTS = frozenset(
    {"number", "place", "row", "column", "one_corner", "or_more", "filler", "break", "s", "by", *_BOUNDS}
)
_PRONOUNS = frozenset({"me", "my", "they", "he", "their", "them", "anyone", "nobody", "everyone", "winners"})
#: Of what sets the scene, these bear on the question whatever the words around them.
_BINDING = (
    _PRONOUNS
    | _SLOTS
    | {"side", "if", "caveat", "sheet", "not", "no", "jack", "one_eyed", "two_eyed", "says", "that", "corner", "lose"}
)
_ANCHORS = frozenset({"side", "place", "row", "column", "one_corner", "pointing"})


def queries(marked: str, table: Situation, game: Game) -> Iterator[Query]:
    if introduction := _INTRODUCTION.search(marked):
        marked = marked.replace(introduction[0], "", 1)
        if not table.me or table.me.side != introduction[1]:
            table = replace(table, asker=Colour(introduction[1]))
    for reading in _readings(list(tokens(marked))):
        try:
            yield _query(reading, table, game)
        except Unfit:
            continue


def _readings(whole: list[Token]) -> Iterator[list[Token]]:
    breaks = [at for at, token in enumerate(whole) if token.idea == "break"]
    clauses = [whole[start:end] for start, end in pairwise([0, *breaks, len(whole)])]
    # Several clauses that name nothing in this game tell a story, which is for the sheet.
    if not any(token.idea in _ANCHORS for token in whole) and sum(map(_has_substance, clauses)) > 1:
        return
    yield whole
    ends = [at for at in breaks if _is_small_talk(whole[at:])][:MOST_CUTS]
    starts = [at for at in range(1, len(whole)) if _starts_question(whole, at) and _is_small_talk(whole[:at])]
    starts, ends = [0, *starts[-MOST_CUTS:]], [len(whole), *reversed(ends)]
    yield from (whole[start:end] for start in starts for end in ends if start < end and end - start < len(whole))
    # What sets the scene may be in any words, as long as the sides and places in it are used.
    scene = breaks[-1] if breaks and _starts_question(whole, breaks[-1] + 1) and _asks(whole[breaks[-1] :]) else 0
    if scene and any(token.idea in _ANCHORS for token in whole) and not _asks(whole[:scene]):
        yield [token for token in whole[:scene] if token.idea != "unknown"] + whole[scene:]
        yield [token for token in whole[:scene] if token.idea in _BINDING] + whole[scene:]


def _is_small_talk(stretch: Sequence[Token]) -> bool:
    return all(token.idea in _CHATTY for token in stretch) and not _asks(stretch)


def _has_substance(stretch: Sequence[Token]) -> bool:
    return any(token.idea not in _CHATTY and token.idea not in ("confirm", "total") for token in stretch)


def _asks(stretch: Sequence[Token]) -> bool:
    """Whether it opens as a question does."""
    for token in stretch:
        if token.idea in ("count", "who", "what", "why") or re.fullmatch(AUXILIARY, token.text):
            return True
        if token.idea not in ("filler", "break"):
            break
    return False


def _asks_yes_or_no(reading: Sequence[Token]) -> bool:
    return bool(re.fullmatch(AUXILIARY, reading[0].text.removesuffix(" it"))) and all(
        t.idea != "break" for t in reading
    )


def _starts_question(whole: Sequence[Token], at: int) -> bool:
    if whole[at - 1].idea == "break" or whole[at].idea in ("count", "who", "confirm"):
        return True
    following = whole[at + 1] if at + 1 < len(whole) else Token("", "")
    subject = following.idea in ("side", "me", "anyone", "there", "place", "definite") or following.text in (
        "it",
        "the",
    )
    return bool(_OPENER.match(whole[at].text)) and subject


def _query(reading: list[Token], table: Situation, game: Game) -> Query:
    ideas = {token.idea for token in reading} - _SLOTS - _PRONOUNS - {"side"}
    Query.require("unknown" not in ideas)
    parties, spots = _parties(reading, table, game), spots_in(reading, table.pointed)
    if any(token.idea == "side" and token.text.endswith("s") for token in reading):
        ideas.add("plural")
    if any(spot.kind == "area" for spot in spots):
        ideas -= {"beside", "corner"}
    text, alternatives = " ".join(token.text for token in reading), "or" in ideas
    if _joined(reading):
        ideas.discard("or")
    if _asks_yes_or_no(reading):
        # In "can Tom take the chip which is there?", the "which" asks nothing.
        ideas -= {"who", "what"}
    elif "total" in ideas and "number" not in (token.idea for token in reading):
        ideas.add("count")
    form = Form.COUNT if "count" in ideas else Form.OPEN if ideas & {"who", "what", "why"} else Form.YES_NO
    denials = sum(token.idea in ("not", "no", "nobody") for token in reading)
    # Speech answers "has nobody won?" both ways, and "is blue or green ahead?" neither way.
    two_faced = denials > ("confirm" in ideas) or (alternatives and not re.search(r"\b(?:either|at all)\b", text))
    ideas -= {"count", "what", "why", "confirm", "says", "not", "no"}
    return Query(table, game, form, ideas, parties, _amounts(reading), spots, text, bool(denials), two_faced)


def _joined(reading: Sequence[Token]) -> bool:
    """Whether every "or" stands between two sides."""
    ideas = ["", *(token.idea for token in reading), ""]
    return all(ideas[at - 1] == ideas[at + 1] == "side" for at, idea in enumerate(ideas) if idea == "or")


def _amounts(reading: Sequence[Token]) -> list[Amount]:
    meant = [token for token in reading if token.idea != "filler"]
    amounts = []
    for at, token in enumerate(meant):
        if token.idea == "number":
            bound = meant[at - 1].idea if at and meant[at - 1].idea in _BOUNDS else None
            open_ended = any(other.idea == "or_more" for other in meant[at : at + 3])
            amounts.append(Amount(number_of(token.text) or 0, "at_least" if open_ended else bound))
    bounds = [token.idea for token in meant if token.idea in (*_BOUNDS, "or_more")]
    if bounds == ["exactly"] and len(amounts) == 1:
        return [replace(amounts[0], bound="exactly")]
    Query.require(len(bounds) == sum(amount.bound is not None for amount in amounts))
    return amounts


def _parties(reading: Sequence[Token], table: Situation, game: Game) -> list[Party]:
    parties: list[Party] = []
    latest: Party | None = None
    for at, token in enumerate(reading):
        if token.idea != "side" and token.idea not in _PRONOUNS:
            continue
        before = reading[at - 1] if at else Token("", "")
        after = [other.idea for other in reading[at + 1 : at + 4]] + [""] * 3
        party = _party(token, latest, after[0], table, game)
        if after[0] == "team" or after[:2] == ["s", "team"]:
            party = replace(party, people=tuple(map(Person, party.sides)))
            after = after[after.index("team") + 1 :]
        owns = token.idea in ("my", "their") or after[0] in ("s", "chip") or before.text == "the"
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
