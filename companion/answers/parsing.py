"""From words to meanings. Only this step needs the model, and it knows nothing of the table but the names."""

import re
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from companion.answers.head_counts import settle_heads
from companion.answers.intents import Intent, intents
from companion.answers.labels import REPEATED, ROLES, SlotRole
from companion.answers.matching import matched
from companion.answers.meanings import MAX_QUESTION, Meaning, Parse
from companion.answers.mentions import UNKNOWN, Word, words_of
from companion.answers.model import IntentModel
from companion.answers.polarity import straighten
from companion.answers.tidying import AUXILIARY, SUBJECT, tidy

#: Each costs a run of the model, and an answer to more would not fit on the screen.
MOST_PARTS = 3
#: The probability under which a word never has a role, even one that no other word has taken.
LEAST_ROLE = 0.02

_OPENING = rf"how (?:many|much|do|does)|what|whose?|which|where|(?:{AUXILIARY}) (?:{SUBJECT}|the|an?|both|any\w+|\w+s)"
_ASKED_OUTRIGHT = re.compile(rf"(?:{AUXILIARY}|how|what|whose?|which|where) ")
_NEXT_QUESTION = re.compile(
    rf" (?:and also|and|also) (?=(?:{_OPENING})\b(?! (?:a |the )?\w+$))| (?=(?:what|how) about \w+(?: \w+)?$)"
)
_SECRET = re.compile(r"\b(?:jacks?|j|eyed|wilds?|dead|aces?|kings?|queens?|spades?|hearts?|diamonds?|clubs?)\b")
_LOADING = threading.Lock()


def parse(question: str, names: Sequence[str] = ()) -> Parse:
    """Reads any text, from any thread. `names` are the players', seat by seat."""
    question = question.strip()
    if len(question) > MAX_QUESTION:
        return Parse.fixed(question[:MAX_QUESTION], "too_long", secret=True)
    model = shipped_model()
    text = tidy(question, names, model.speller)
    if not text:
        return Parse.fixed(question, "blank")
    words = words_of(text)
    # A card in a hand is the asker's secret, however the question is understood.
    secret = any(_SECRET.search(word.text) for word in words)
    if 2 * sum(not word.text.isascii() for word in words) > len(words):
        return Parse.fixed(question, "foreign", secret=secret)
    # Read with no names first, since a player may be called by one of a template's own words.
    if meanings := matched(words_of(tidy(question))) or matched(words):
        return Parse(question, [[meaning] for meaning in meanings], secret)
    texts = _NEXT_QUESTION.split(text, MOST_PARTS - 1) if _ASKED_OUTRIGHT.match(text) else [text]
    return Parse(question, [matched(words_of(each)) or _meanings(each, model) for each in texts], secret)


def warm_up() -> None:
    """Loads the model and the templates, which the first answer would otherwise wait for."""
    parse("Do diagonals count at all?")


def shipped_model() -> IntentModel:
    """Loaded once, on first use."""
    with _LOADING:
        return _shipped_model()


@cache
def _shipped_model() -> IntentModel:
    return IntentModel()


def _meanings(text: str, model: IntentModel) -> list[Meaning]:
    text, turned = straighten(text)
    words = words_of(text)
    labels, roles = model.read(words)
    slots = _slots(words, roles, text)
    return [
        Meaning(intent, stance.opposite if turned else stance, chance, _meant(slots, intents()[intent], text))
        for intent, stance, chance in labels
    ]


def _meant(slots: dict[str, str], intent: Intent, text: str) -> dict[str, str]:
    """The model gives a number its role apart from the intent: "five in a row" is not five Sequences."""
    idle = intent.idle_count and re.search(intent.idle_count, text)
    return {slot: said for slot, said in slots.items() if not (idle and slot == "count")}


def _slots(words: Sequence[Word], chances: Mapping[int, Mapping[SlotRole, float]], text: str) -> dict[str, str]:
    """Of two places or areas, the last is the one asked about."""
    slots = {word.kind: word.value for word in words if word.kind and word.kind not in ROLES}
    numbers: dict[SlotRole, list[int]] = defaultdict(list)
    for at, role in sorted(_roles(words, chances).items()):
        if words[at].kind == "number":
            numbers[role].append(int(words[at].value))
        else:
            slots[role.name.lower()] = words[at].value or UNKNOWN
    return slots | {slot: str(number) for slot, number in settle_heads(numbers, text).items()}


def _roles(words: Sequence[Word], chances: Mapping[int, Mapping[SlotRole, float]]) -> dict[int, SlotRole]:
    """Each role goes to its likeliest word, and a word that loses one may take its next. Strangers come last."""
    claims = [
        (not words[at].kind, -each[role], at, role)
        for at, each in chances.items()
        for role in ROLES.get(words[at].kind, ())
        if each[role] >= LEAST_ROLE
    ]
    roles: dict[int, SlotRole] = {}
    for _, _, at, role in sorted(claims):
        holders = {words[other].value for other, held in roles.items() if held is role}
        if at not in roles and (role in REPEATED or holders <= {words[at].value}):
            roles[at] = role
    return {at: role for at, role in roles.items() if role is not SlotRole.NOTHING}
