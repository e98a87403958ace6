"""What a question can be about, with the templates that both restate a query and read one back."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from companion.answers.labels import Stance
from companion.answers.rules import Topic, read_data

SLOT = re.compile(r"\{(\w+)\}")
_CHOICE = re.compile(r"\[([^\]]*)\]")


@dataclass(frozen=True)
class Template:
    """One question in the app's own words."""

    text: str

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(SLOT.findall(self.text))

    def filled(self, values: Mapping[str, str]) -> str:
        """A plural goes by the last number before it, and "a" is one."""
        counts = ("count", "teams", "chips", "cards", "sequences", "versus")
        pieces = self.text.split("(s)")
        for at, piece in enumerate(pieces[:-1]):
            number = re.findall(rf"\{{({'|'.join(counts)})\}}|\ban?\b", piece)[-1]
            pieces[at] += "s" if number and values[number] != "1" else ""
        return "".join(pieces).format_map(values)


@dataclass(frozen=True)
class Intent:
    """An entry of assets/rules/intents.toml."""

    name: str
    topic: Topic
    templates: Mapping[Stance, tuple[Template, ...]]
    #: Empty for an intent about the position.
    ruling: str = ""
    #: What answers "how many".
    number: int | None = None
    #: The rule to show where the sheet is silent.
    nearest: str = ""
    #: How a number is meant when the question doesn't say.
    bound: str = "exactly"
    #: A regular expression. In a question that has it, the number is not the one that the intent counts.
    idle_count: str = ""
    #: A name stands for that player, and not for their side.
    personal: bool = False
    #: It is worth answering without knowing who "I" or "they" are.
    impersonal: bool = False
    #: A tap on the board can say which space is meant.
    points: bool = False
    #: The answer comes with a drawing of each kind of Jack.
    shows_jacks: bool = False

    def template_for(self, stance: Stance, slots: Collection[str]) -> Template | None:
        """The one that says the most of these slots, and needs no other."""
        fitting = (template for template in self.templates.get(stance, ()) if template.slots.issubset(slots))
        return max(fitting, key=lambda template: len(template.slots), default=None)


def kind_of(slot: str) -> str:
    """The kind of mention that fills it."""
    return (
        "party" if slot in ("who", "whom", "asker") else slot if slot in ("place", "area", "way", "bound") else "number"
    )


@cache
def intents() -> Mapping[str, Intent]:
    return {name: _intent(name, entry) for name, entry in read_data("intents.toml").items()}


def _intent(name: str, entry: dict[str, Any]) -> Intent:
    written = {stance: entry.pop(stance) for stance in Stance if stance in entry}
    templates = {
        stance: tuple(each for text in ([texts] if isinstance(texts, str) else texts) for each in _variants(text))
        for stance, texts in written.items()
    }
    return Intent(name, Topic(entry.pop("topic")), templates, **entry)


def _variants(text: str) -> Iterator[Template]:
    if found := _CHOICE.search(text):
        for choice in found[1].split("|") if "|" in found[1] else (found[1], ""):
            yield from _variants(text[: found.start()] + choice + text[found.end() :])
    else:
        yield Template(text.replace("{amount}", "{bound} {count}"))
