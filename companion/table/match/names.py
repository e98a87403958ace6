"""People's names: what may be one, and when two are the same person's."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from companion.table.match.refusals import Refused

#: Characters. Longer names fit on no scoreboard.
MAX_NAME = 40
_BETWEEN_NAMES = re.compile(r"[,;\uff0c\u3001\n\r\t](?:\s*and\s)?|\s(?:and|&)\s")


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise Refused(f"A name can have {MAX_NAME} characters at most.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refused("A name must be one line of text.")


def tidy(name: str) -> str:
    return " ".join(name.split())


@lru_cache(maxsize=1024)
def person(name: str) -> str:
    """Equal for names that differ only in case, spacing or the way a keyboard writes them. "" for no name."""
    # A name that is pasted from a chat often carries marks that nobody can see.
    seen = "".join(character for character in name if unicodedata.category(character) != "Cf")
    return tidy(unicodedata.normalize("NFKC", seen).casefold().replace("’", "'"))


def names_in(line: str) -> list[str]:
    """The names of a list such as "Ann, Bo and Cy"."""
    names = [tidy(part) for part in _BETWEEN_NAMES.split(line) if person(part)]
    return names if names and all(any(map(str.isalnum, name)) for name in names) else [tidy(line)]


def told_apart(names: Iterable[str]) -> list[str]:
    """These names, with a number after each that an earlier one has too."""
    names = list(names)
    taken, met, apart = set(map(person, names)), set[str](), []
    for name in names:
        if person(name) and person(name) in met:
            numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in count(2))
            name = next(free for free in numbered if person(free) not in taken)
            taken.add(person(name))
        met.add(person(name))
        apart.append(name)
    return apart
