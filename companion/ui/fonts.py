"""The font for a piece of text: Roboto where it will do, and otherwise one that has the text's signs."""

from pathlib import Path

from kivy import kivy_data_dir

from companion.device import font_for

_SUITS = frozenset("♠♥♦♣")
_WITH_SUITS = str(Path(kivy_data_dir) / "fonts" / "DejaVuSans.ttf")
#: Latin with its accents, modern Greek, Cyrillic, Vietnamese, and dashes, quotes and the ellipsis.
_IN_ROBOTO = ((0x0, 0x17F), (0x386, 0x3CE), (0x400, 0x486), (0x1EA0, 0x1EF9), (0x2013, 0x2026))


def font_name(text: str) -> str:
    others = {sign for sign in text if not any(first <= ord(sign) <= last for first, last in _IN_ROBOTO)}
    if not others:
        return "Roboto"
    return _WITH_SUITS if others <= _SUITS else str(font_for(text) or _WITH_SUITS)
