"""What follows from the last answer: "why?", "and green?", and the reply to a question back."""

from collections.abc import Mapping
from dataclasses import replace

from companion.answers.evaluation import answer_to
from companion.answers.intents import kind_of
from companion.answers.labels import Stance
from companion.answers.meanings import Meaning
from companion.answers.reply import Answer, listed
from companion.answers.situation import Situation

FOLLOWING = ("why", "are_you_sure", "where", "again", "instead")
#: Spaces that "where?" names. The board lights them all.
MOST_NAMED = 6


def follow(meaning: Meaning, table: Situation, previous: Answer | None) -> Answer | None:
    """The last question again, at the table as it is now. None if there is nothing to follow from."""
    if meaning.intent == "instead":
        return _instead(meaning.slots, table, previous)
    if previous is None or previous.meaning is None or previous.meaning.intent in FOLLOWING:
        return None
    reply = answer_to(previous.meaning, table)
    if reply is None or reply.asks or not previous.sure:
        return previous
    more = ""
    if meaning.intent == "why" and reply.rule and reply.rule.text not in reply.text:
        more = f"The rule: {reply.rule.text}"
    elif meaning.intent == "are_you_sure" and reply.understood:
        more = f"I am sure of that. I took the question to be “{reply.understood}”"
    elif meaning.intent == "where":
        names = list(dict.fromkeys(space.name for space in reply.spaces))
        names[MOST_NAMED:] = ["more"] * (len(names) > MOST_NAMED)
        more = f"It is lit on the board: {listed(names)}." if names else "There is nothing to show on the board."
    text = previous.text if meaning.intent == "again" and reply.text in previous.text else f"{reply.text}\n{more}"
    return replace(reply, text=text.strip(), private=reply.private or previous.private, others=previous.others)


def _instead(said: Mapping[str, str], table: Situation, previous: Answer | None) -> Answer | None:
    if previous and previous.meaning and said:
        slots = dict(previous.meaning.slots)
        used = previous.query.slots if previous.query else {previous.awaits: None}
        changes = {_slot_for(slot, value, used): value for slot, value in said.items()}
        if changes.keys() & {"players", "teams"} and "team" not in previous.meaning.intent:
            slots = {slot: value for slot, value in slots.items() if slot not in ("players", "teams", "size")}
        if "who" in slots and changes.get("who", "") == slots.get("whom"):
            changes["whom"] = slots["who"]
        reply = answer_to(previous.meaning._replace(slots=slots | changes), table)
        if reply and (reply.query is None or changes.keys() & {*reply.query.slots, "asker"}):
            return replace(reply, private=reply.private or previous.private)
    # A card by itself is one to look for.
    return answer_to(Meaning("find", Stance.OPEN, 1.0, said), table) if "place" in said else None


def _slot_for(slot: str, said: str, used: Mapping[str, object]) -> str:
    """The slot that this one replaces. "And six?" doesn't say six of what, so it replaces the nearest number."""
    alike = [other for other in used if other and kind_of(other) == kind_of(slot)]
    if slot in alike or not alike:
        return slot
    return min(alike, key=lambda other: abs(int(said) - int(str(used[other]))) if said.isdecimal() else 0)
