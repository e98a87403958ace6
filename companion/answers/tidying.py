"""Tidies what was typed or heard into plain words. Capitals and punctuation are dropped, since speech has neither."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from companion.answers.rules import read_data
from companion.answers.spelling import Speller, slips_between
from companion.game import Suit

AUXILIARY = "do|does|did|is|are|am|was|were|can|could|may|will|would|should|must|has|have|had"
SUBJECT = r"i|we|you|he|she|it|they|there|blue|green|red|@\w+"
_SPELLED = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
NUMBER_WORDS = {word: value for value, word in enumerate(f"{_SPELLED} seventeen eighteen nineteen twenty".split())}
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_UNITS = "|".join(list(NUMBER_WORDS)[1:10])

#: A player of such a name can't be told from the word.
_NEVER_A_NAME = re.compile(rf"(?!will$|may$)(?:{AUXILIARY}|{SUBJECT}|{'|'.join(NUMBER_WORDS)}|\d+|me|us|the|an?|team|)")
#: Will, May and Jack are players, unless they stand where the verb or the card would. "#" is the name.
_AS_A_VERB = (
    rf"(?<!\bis )(?<!\bwas )\b(?:{SUBJECT}|who|that|what|which|\w+ of \w+s) #(?! s\b| (?:has|is|did|who)\b)"
    r"|(?<!\bis )(?<!\bdid )(?<!does )(?<!has )(?<!was )(?<!give )(?<!with )(?<!\bfor )(?<!from )"
    rf"# (?:{SUBJECT}|the|an?|this|that|my|our|be|one|any\w+|will)\b"
)
_OWNED = (
    "turn|go|move|team|side|score|partner|chips?|lines?|sequences?|last|latest|longest|diagonal|horizontal|vertical"
)
_AS_A_CARD = (
    r"\b(?:an?|the|my|our|your|his|her|their|s|this|eyed?|wild|sideways|which|any|each|every|another|i|we|you"
    r"|blue|green|red|@\w+) #(?! s\b)|to # (?:the|an?|that|it)\b|# (?:of (?:spade|heart|diamond|club)|with \w+ eye)"
    rf"|(?<!move )(?<!first sequence )(?<!chip of )(?<!chips of )# s\b(?! (?:{_OWNED})\b)"
)
_ALSO_WORDS = {"will": _AS_A_VERB, "may": _AS_A_VERB} | dict.fromkeys(
    ("jack", "queen", "king", "ace", "chip"), _AS_A_CARD
)


def tidy(question: str, names: Sequence[str] = (), speller: Speller | None = None) -> str:
    """A player's name becomes "@" and their place in `names`, or "@x" if two players answer to it."""
    marks = _marks(names)
    text = _plain(question)
    for name in sorted(marks, key=lambda name: (name in _ALSO_WORDS, -len(name))):
        text = _mark(text, name, marks[name])
    words = _replace_slips(text).split()
    if speller:
        words = [_misheard_name(word, marks, speller) or speller.mend(word) for word in words]
    text = _replace_slips(" ".join(words))
    for pattern, meant in _sound_alikes():
        text = pattern.sub(meant, text)
    return _join_numbers(text)


def number_of(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdecimal() else NUMBER_WORDS.get(word)


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKD", re.sub("['’‘`´]", "", text))  # noqa: RUF001
    text = "".join(sign for sign in text if unicodedata.category(sign) not in ("Mn", "Cf")).casefold()
    for suit in Suit:
        text = text.replace(suit.symbol, f" of {suit.name.lower()} ")
    text = text.replace("&", " and ").replace("+", " plus ")
    text = re.sub(r"(?<=\d)(?:vs?|x)(?=\d)", " vs ", text)
    text = re.sub(r"(?<=\d)(?=[a-z]{3})|(?<=[a-z]{2})(?=\d)", " ", re.sub(r"(?<=\d)p\b", " players", text))
    return " ".join(re.findall(r"[^\W_]+", text))


def _marks(names: Sequence[str]) -> dict[str, str]:
    """Each whole name, and each part of one that is nobody's whole name."""
    whole = [_plain(name) for name in names]
    seats: dict[str, set[int]] = {}
    for seat, name in enumerate(whole):
        for each in (name, *(part for part in name.split() if part not in whole and len(part) > 2)):
            if not _NEVER_A_NAME.fullmatch(each):
                seats.setdefault(each, set()).add(seat)
    return {name: f"@{min(owners) if len(owners) == 1 else 'x'}" for name, owners in seats.items()}


def _mark(text: str, name: str, mark: str) -> str:
    def marked(found: re.Match[str]) -> str:
        after = text[found.end() :]
        if name in _ALSO_WORDS:
            context = f"{text[: found.start()]}#{' s' * bool(found[1])}{after}"
            if re.search(_ALSO_WORDS[name], context):
                return found[0]
        return mark + " s" * bool(found[1])

    return re.sub(rf"(?<![\w@]){re.escape(name)}(s)?\b", marked, text)


def _misheard_name(word: str, marks: dict[str, str], speller: Speller) -> str | None:
    """A short name is one slip from too many words, so only what is no English word can be one."""
    if speller.is_game_word(word):
        return None
    near = {
        mark
        for name, mark in marks.items()
        if name not in _ALSO_WORDS and len(word) > 2 and (len(name) > 4 or not speller.is_word(word))
        if name[0] == word[0] and slips_between(word, name) <= 1 + (len(name) > 6)
    }
    return near.pop() if len(near) == 1 else None


def _replace_slips(text: str) -> str:
    pattern, meant = _slips()
    return pattern.sub(lambda found: meant[found[0]], text)


@cache
def _slips() -> tuple[re.Pattern[str], dict[str, str]]:
    language = read_data("language.toml")
    meant = {slip: kept for kept, slips in (language["short_forms"] | language["slips"]).items() for slip in slips}
    return re.compile(rf"(?<![\w@])(?:{'|'.join(sorted(meant, key=len, reverse=True))})\b"), meant


@cache
def _sound_alikes() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(pattern), meant) for meant, pattern in read_data("language.toml")["sound_alikes"].items()]


def _join_numbers(text: str) -> str:
    """Writes "a hundred and thirty five" as 135, so that every number is one word."""
    text = re.sub(
        rf"\b({'|'.join(_TENS)})(?: ({_UNITS}))?\b", lambda m: str(_TENS[m[1]] + NUMBER_WORDS.get(m[2], 0)), text
    )
    return re.sub(
        rf"\b(?:a |one )?hundred(?: (?:and )?(\d\d?|{_UNITS}))?\b",
        lambda m: str(100 + (number_of(m[1] or "") or 0)),
        text,
    )
