"""From a record file, however it was saved, to its lines of words."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from companion.game.board import Colour

#: Bytes. The longest real game takes about 2,000.
MAX_RECORD_BYTES = 1024 * 1024
#: Characters before a line's comment. A start line for a full board takes about 400.
MAX_LINE = 2000

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SEPARATORS = re.compile(r"""[\s,;:|=.!"'“”‘’()\[\]*•\-–—]+""")  # noqa: RUF001
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u00ad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SPACE_LIKE = re.compile(r"[^\W\d]\d{1,3}|\d{1,2}[^\W\d]")
_SPACE = re.compile(r"[a-j]\d{1,2}")
_MOVE_WORDS = 3
_VERBS = ["removes", "passes"]
_CARD_WORDS = ["spades", "hearts", "diamonds", "clubs", "corner", "jack"]
_HEADINGS = {"move", "moves", "turn", "no", "number", "colour", "color", "side", "player", "action", "space"}
_COLOURS = [colour.value for colour in Colour]
#: The likeness, from 0 to 1, from which a word is taken for a slip of the pen: "bleu" is 0.75 of "blue".
_SLIP = 0.66


class RecordError(ValueError):
    """A record that can't be read or played. The message names the line, where one is at fault."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_RECORD_BYTES + 1))
    except FileNotFoundError:
        raise RecordError("no such file") from None
    except OSError as error:
        raise RecordError("this is a folder, not a record" if path.is_dir() else str(error.strerror)) from None


def decode(data: bytes) -> str:
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError("the file is over the limit of 1 MB for a record")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and data.count(0) > len(data) // 4:
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    # Moves are ASCII, so an older encoding can spoil only a title or a comment.
    text = data.decode(encoding or "utf-8", errors="replace")
    if _CONTROL.search(text):
        raise RecordError("this is not a text file; a record is plain text with one move a line")
    return text


def lines_of(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """The number, text and lower-case words of each line that says something, less its comment and move number."""
    for number, whole in enumerate(re.split(r"\r\r\n|\r\n|[\r\n\u2028\x85]", text), start=1):
        line = _INVISIBLE.sub("", whole.partition("#")[0]).strip()
        if len(line) > MAX_LINE:
            raise RecordError(f"over {MAX_LINE} characters long; a record has one move a line", number)
        words = [word for word in _SEPARATORS.split(unicodedata.normalize("NFKC", line).casefold()) if word]
        if len(words) > 1 and words[0] in ("move", "turn") and words[1].isdecimal():
            del words[0]
        if words and words[0].isdecimal():
            del words[0]
        if words:
            yield number, line, words


def is_heading(words: list[str]) -> bool:
    """Whether a line only names what stands below it, as "Moves:" or a spreadsheet's first row does."""
    return _HEADINGS.issuperset(words)


def could_be_title(words: list[str]) -> bool:
    """Whether a line that is no move is also unlike a mistyped one."""
    first, rest = words[0], words[1:]
    short, by_a_side = len(words) <= _MOVE_WORDS, _near(re.sub(r".\d+$", "", first), _COLOURS)
    if any((_SPACE_LIKE if short or by_a_side else _SPACE).fullmatch(word) for word in words):
        return False
    vocabulary = _VERBS + _CARD_WORDS if by_a_side else _VERBS
    if (short or by_a_side) and any(get_close_matches(word, vocabulary, cutoff=0.75) for word in words):
        return False
    if by_a_side:
        return len(rest) > 1 and (not short or any(len(word) > 2 for word in rest))
    if _near(first, ["sides", "start", "pick"]):
        return bool(rest) and not any(_near(word, _COLOURS) for word in rest[:2])
    # "Teams: blue green red" is a sides line under another name, and dropping it could change the target.
    return len(rest) < 2 or not all(word in _COLOURS for word in rest)


def _near(word: str, known: list[str]) -> bool:
    # "record" shares as many letters with "red" as a slip does, but no slip doubles a word's length.
    return any(abs(len(match) - len(word)) <= 1 for match in get_close_matches(word, known, cutoff=_SLIP))
