"""How to set text: each script in a font that has its signs, and in Roboto where that will do."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from kivy import kivy_data_dir

from companion.device import font_for

_SUITS = frozenset("♠♥♦♣")
_WITH_SUITS = str(Path(kivy_data_dir) / "fonts" / "DejaVuSans.ttf")
#: Latin with its accents, modern Greek, Cyrillic, Vietnamese, and dashes, quotes and the ellipsis.
_IN_ROBOTO = ((0x0, 0x17F), (0x386, 0x3CE), (0x400, 0x486), (0x1EA0, 0x1EF9), (0x2013, 0x2026))
#: The scripts whose letters join or change places, by the first word of their Unicode names. The shaper must be told.
_SHAPED = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}
_RIGHT_TO_LEFT = r"\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\u200c"
_RIGHT_TO_LEFT_WORDS = re.compile(rf"[{_RIGHT_TO_LEFT}]+(?:[ -]+[{_RIGHT_TO_LEFT}]+)*")


class Run(NamedTuple):
    """A stretch of text in one script."""

    text: str
    font: str
    #: The script's ISO 15924 code, for the shaper.
    script: str


@lru_cache(maxsize=256)
def runs(text: str) -> tuple[Run, ...]:
    """No font has every script, and a team's names may each be in another."""
    stretches: list[tuple[str, str]] = []
    for sign in text:
        script = "" if _in_roboto(sign) else unicodedata.name(sign, "?").partition(" ")[0]
        is_attached = unicodedata.category(sign) in ("Mn", "Mc", "Me", "Cf")
        if stretches and (is_attached or script == stretches[-1][0]):
            stretches[-1] = stretches[-1][0], stretches[-1][1] + sign
        else:
            stretches.append((script, sign))
    return tuple(Run(signs, _font(signs), _SHAPED.get(script, "Latn")) for script, signs in stretches)


def left_to_right(text: str) -> str:
    """Kivy sets a line one way only, so Hebrew and Arabic go to it in the order in which they stand."""
    return _RIGHT_TO_LEFT_WORDS.sub(lambda words: _reversed(words[0]), text)


def _in_roboto(sign: str) -> bool:
    return any(first <= ord(sign) <= last for first, last in _IN_ROBOTO)


def _font(signs: str) -> str:
    if all(map(_in_roboto, signs)):
        return "Roboto"
    return _WITH_SUITS if set(signs) <= _SUITS else str(font_for(signs) or _WITH_SUITS)


def _reversed(words: str) -> str:
    """Each letter keeps its marks."""
    letters: list[str] = []
    for sign in words:
        if letters and unicodedata.combining(sign):
            letters[-1] += sign
        else:
            letters.append(sign)
    return "".join(reversed(letters))
