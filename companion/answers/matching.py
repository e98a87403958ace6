"""Reads a question that is in the app's own words, with no model. So asking `understood` gives the same query."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from companion.answers.intents import SLOT, intents, kind_of
from companion.answers.labels import Stance
from companion.answers.meanings import Meaning
from companion.answers.mentions import Word, words_of
from companion.answers.tidying import tidy

#: For each word, the slot that it fills, or else its stem.
Pattern = list[tuple[str, str]]


def matched(words: Sequence[Word]) -> list[Meaning]:
    """The meaning of each template in a question that is nothing but templates, joined by "and"."""
    if whole := _one(words):
        return [whole]
    for at, word in enumerate(words):
        if word.text == "and" and (first := _one(words[:at])) and (rest := matched(words[at + 1 :])):
            return [first, *rest]
    return []


def _one(words: Sequence[Word]) -> Meaning | None:
    for name, stance, pattern in _patterns().get(len(words), ()):
        pairs = list(zip(words, pattern, strict=True))
        if all(word.kind == kind_of(slot) if slot else _stem(word) == stem for word, (slot, stem) in pairs):
            return Meaning(name, stance, 1.0, {slot: word.value for word, (slot, _) in pairs if slot})
    return None


@cache
def _patterns() -> Mapping[int, list[tuple[str, Stance, Pattern]]]:
    """By length. One with a word of its own comes before one with a slot there."""
    patterns = defaultdict(list)
    for intent in intents().values():
        for stance, templates in intent.templates.items():
            for template in templates:
                pattern: Pattern = []
                for at, piece in enumerate(SLOT.split(template.text.replace("(s)", ""))):
                    pattern += [(piece, "")] if at % 2 else [("", stem) for stem in _stems(piece)]
                patterns[len(pattern)].append((intent.name, stance, pattern))
    return {size: sorted(each, key=lambda it: sum(bool(slot) for slot, _ in it[2])) for size, each in patterns.items()}


@cache
def _stems(text: str) -> list[str]:
    return [_stem(word) for word in words_of(tidy(text))]


def _stem(word: Word) -> str:
    return word.text.removesuffix("s")
