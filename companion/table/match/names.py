"""People's names: what may be one, and when two are the same person's."""

import unicodedata

from companion.table.match.refusals import Refused

#: Characters. Longer names fit on no scoreboard.
MAX_NAME = 40


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise Refused(f"A name can have {MAX_NAME} characters at most.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise Refused("A name must be one line of text.")


def tidy(name: str) -> str:
    return " ".join(name.split())


def person(name: str) -> str:
    """Equal for names that differ only in case, spacing or the way a keyboard writes them. "" for no name."""
    # A name that is pasted from a chat often carries marks that nobody can see.
    seen = "".join(character for character in name if unicodedata.category(character) != "Cf")
    return tidy(unicodedata.normalize("NFKC", seen).casefold().replace("’", "'"))
