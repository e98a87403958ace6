"""A font of the system's for a name in any script, since the app's own cover only European ones."""

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

FONT_FOLDERS = (
    "/system/fonts",
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
)
#: Fonts that cover much and suit the app, by the start of the file's name. They are tried first.
FAVOURITES = ("dejavusans.", "notosanscjk-regular", "droidsansfallback", "arial unicode", "segoeui.", "msyh.")
_STYLED = ("serif", "mono", "bold", "italic", "oblique", "thin", "light", "black", "condensed", "lastresort")
#: No font has this character, so it draws as the font's sign for a missing one.
_UNASSIGNED = "\U0010fffd"
_TRIAL_SIZE = 16


def font_for(text: str) -> Path | None:
    """The font that draws most of `text`. None if it is plain ASCII, or no font helps."""
    if text.isascii():
        return None
    return _best_font(frozenset(sign for sign in text if not sign.isascii() and sign.isprintable()))


@lru_cache(maxsize=256)
def _best_font(signs: frozenset[str]) -> Path | None:
    best, most = None, 0.0
    for path in _installed() if signs else ():
        drawn = set(_drawable(path, signs | {"a"}))
        # Latin letters break a tie, since names stand in English sentences.
        worth = len(drawn & signs) + ("a" in drawn) / 2
        if drawn & signs and worth > most:
            best, most = path, worth
        if most > len(signs):
            break
    return best


def _drawable(path: Path, signs: frozenset[str]) -> Iterator[str]:
    from PIL import ImageFont

    try:
        font = ImageFont.FreeTypeFont(path, _TRIAL_SIZE, layout_engine=ImageFont.Layout.BASIC)
        missing = bytes(font.getmask(_UNASSIGNED))
        yield from (sign for sign in signs if bytes(font.getmask(sign)) != missing)
    except OSError:  # A damaged font, or one of fixed-size pictures.
        return


@cache
def _installed() -> list[Path]:
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in FONT_FOLDERS)
    files = (path for folder in folders if folder.is_dir() for path in folder.rglob("*"))
    return sorted((path for path in files if path.suffix.lower() in (".ttf", ".otf", ".ttc")), key=_preference)


def _preference(path: Path) -> tuple[bool, int, str]:
    name = path.name.lower()
    return not name.startswith(FAVOURITES), sum(style in name for style in _STYLED), name
