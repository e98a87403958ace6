"""From a meaning to a query: "we" becomes a side, and only what the restatement says is kept."""

from collections.abc import Mapping
from typing import Any

from companion.answers.intents import intents
from companion.answers.labels import Stance
from companion.answers.meanings import Meaning
from companion.answers.mentions import OTHER, UNKNOWN
from companion.answers.query import Query
from companion.answers.situation import Situation, Subject
from companion.game import Card, Colour, Space

_PARTIES = ("who", "whom")


class WhichSide(Exception):
    """The question has a pronoun that could be any side. Setting `slot` to a colour settles it."""

    def __init__(self, slot: str) -> None:
        self.slot = slot


def bind(meaning: Meaning, table: Situation) -> Query | None:
    """None if the meaning lacks a slot that its intent can't do without. Raises `WhichSide`."""
    intent, stance = intents()[meaning.intent], meaning.stance
    meaning = _fitted(meaning)
    if intent.points and table.pointed and meaning.slots.get("place") in (None, str(table.pointed.card)):
        meaning = meaning.at(table.pointed)
    # "At least none" would be no question.
    said = {"bound": "exactly" if meaning.slots.get("count") == "0" else intent.bound, **meaning.slots}
    asker = _asker(said.get("asker"), table)
    if intent.personal and "me" in said.values() and asker and asker.seat is None and _may_have_teammates(said, table):
        stance, said = Stance.OPEN, {slot: value for slot, value in said.items() if value != "me"}
    unknown = {slot for slot in _PARTIES if slot in said and not _person(said[slot], asker, table)}
    usable = said.keys() - unknown if intent.impersonal else said.keys()
    if intent.personal and said.get("who") == UNKNOWN and intent.template_for(Stance.OPEN, usable - {"who"}):
        # A side would not tell whether it is Mum's turn, but a name does.
        stance, usable = Stance.OPEN, usable - {"who"}
    if not (template := intent.template_for(stance, usable)):
        stance, template = Stance.OPEN, intent.template_for(Stance.OPEN, usable)
    if template is None and not intent.ruling:
        return None
    slots = template.slots if template else frozenset()
    for slot in sorted(unknown & slots):
        two_sides = table.game is not None and len(table.game.sides) == 2
        raise WhichSide("asker" if said[slot] in ("me", "us") or (said[slot] == "them" and two_sides) else slot)
    return Query(intent.name, stance, **{slot: _value(slot, said[slot], asker, table) for slot in slots})


def left_over(meaning: Meaning, query: Query) -> bool:
    """Whether the question says something that could change the verdict, and that the query has no place for."""
    unused = {slot: said for slot, said in _fitted(meaning).slots.items() if slot not in query.slots}
    if unused.get("bound", "exactly") != "exactly" and query.stance in (Stance.FITS, Stance.MISFITS):
        return True
    named = any(unused.get(slot, UNKNOWN) not in ("me", "us", "them", OTHER, UNKNOWN) for slot in _PARTIES)
    # "One of them", "both spaces" and "five in a row" are no numbers to check.
    counted = any(unused.get(slot, "1") not in ("1", "2", "5") for slot in ("count", "chips", "sequences"))
    placed = bool(unused.keys() & {"place", "area"})
    return not query.intent.ruling and (counted or placed or (named and not query.intent.impersonal))


def _fitted(meaning: Meaning) -> Meaning:
    """The model gives a party its role apart from the intent, which may have room for only the other role."""
    slots = dict(meaning.slots)
    room = {slot for template in intents()[meaning.intent].templates.get(meaning.stance, ()) for slot in template.slots}
    for slot, other in (_PARTIES, _PARTIES[::-1]):
        if slot in slots and slot not in room and other in room and other not in slots:
            slots[other] = slots.pop(slot)
    return meaning._replace(slots=slots)


def _may_have_teammates(said: Mapping[str, str], table: Situation) -> bool:
    """Then "my turn" may be another's. Where heads aren't counted, only "I'm green" speaks for the whole side."""
    if table.head_count and table.game:
        return table.head_count > len(table.game.sides)
    return "asker" not in said


def _value(slot: str, said: str, asker: Subject | None, table: Situation) -> Any:
    if slot in _PARTIES:
        return _person(said, asker, table)
    if slot == "place":
        return Space.parse(said[3:]) if said.startswith("at ") else Card.parse(said)
    return said if slot in ("area", "way", "bound") else int(said)


def _asker(said: str | None, table: Situation) -> Subject | None:
    """Whom the question itself says it is from, or else the table."""
    asker = said and _person(said, None, table)
    if not asker and table.asker is not None:
        asker = table.seated(table.asker) if isinstance(table.asker, int) else Subject(Colour(table.asker))
    if not asker or (table.game and asker.side not in table.game.sides):
        return None
    return table.alone(asker.side) if asker.seat is None else asker


def _person(said: str, asker: Subject | None, table: Situation) -> Subject | None:
    """A player with no name can be restated only by their colour, and so stands for their side."""
    seat = said.rpartition("@")[2]
    if said in tuple(Colour):
        return Subject(Colour(said))
    if seat.isdecimal() and int(seat) < len(table.seats):
        person = table.seated(int(seat))
        return Subject(person.side) if said.startswith("side") else person
    if asker is None:
        return None
    if said == "them" or (said == OTHER and table.head_count == 2):
        others = [side for side in (table.game.sides if table.game else ()) if side != asker.side]
        return Subject(others[0]) if len(others) == 1 else None
    if said == "me" and table.name(asker) != asker.side:
        return asker
    return Subject(asker.side) if said in ("me", "us") else None
