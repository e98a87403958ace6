"""How to set a piece of text: in Roboto where that will do, and otherwise in a font that has the text's signs."""

import re
import unicodedata
from pathlib import Path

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


def font_name(text: str) -> str:
    others = {sign for sign in text if not any(first <= ord(sign) <= last for first, last in _IN_ROBOTO)}
    if not others:
        return "Roboto"
    return _WITH_SUITS if others <= _SUITS else str(font_for(text) or _WITH_SUITS)


def typeset(text: str) -> dict[str, str]:
    """The options that make a Kivy label show `text` as people read it."""
    scripts = (_SHAPED.get(unicodedata.name(sign, "").partition(" ")[0]) for sign in text if not sign.isascii())
    return {
        "text": _RIGHT_TO_LEFT_WORDS.sub(lambda words: _reversed(words[0]), text),
        "font_name": font_name(text),
        "font_script_name": next(filter(None, scripts), "Latn"),
    }


def _reversed(words: str) -> str:
    """Kivy sets a line one way only, so Hebrew and Arabic go to it left to right, each letter with its marks."""
    letters: list[str] = []
    for sign in words:
        if letters and unicodedata.combining(sign):
            letters[-1] += sign
        else:
            letters.append(sign)
    return "".join(reversed(letters))
