"""Finds the players' names in a question."""

import re
from collections.abc import Callable, Sequence

from companion.answers.polarity import AUXILIARY
from companion.answers.spelling import slips_between

#: A name is written as this word and its number while the question is tidied, which keeps only plain words.
MARK = "zzplayer"
#: Letters. A shorter name is one slip away from too many words.
SHORTEST_MENDED = 4

#: A name that is also one of these is read by the words around it, or not at all: a player may be called Jack or May.
_ORDINARY = re.compile(
    rf"{AUXILIARY}|jacks?|queen|king|ace|wild|chips?|cards?|corner|sequence|line|row|win|won|lead|turn|score"
    r"|blue|green|red|team|me|i|we|us|you|they|he|she|it|the|an?|to|on|in|of|so|no|one|two|\d+"
)
_BEFORE_A_NAME = rf"(?:{AUXILIARY}|it|after|before|than|behind|for|beat|beating|and|with|between|of|against)"
_AFTER_A_NAME = r"'s\b|s (?:turn|go|team|side|score)\b| (?:has|won|wins|needs|says|got|and|plays|goes|next)\b"
_BEFORE_A_CARD = (
    r"(?:an?|the|my|our|your|his|her|their|\w+'s|this|eyed?|wild|sideways|which|any|each|every|one|two|\d|another|last"
    r"|i|we|you|to|play|played|use|used|blue|green|red|(?:is|was|take|play) that)"
)
_AFTER_A_CARD = r" of (?:spade|heart|diamond|club)| with (?:one|two|1|2) eye"


def mark_names(text: str, names: Sequence[str], is_word: Callable[[str], bool]) -> str:
    """Both are folded to lower case. A name that two players share is marked, but with no number."""
    owners: dict[str, set[int]] = {}
    for number, name in enumerate(names):
        owners.setdefault(" ".join(name.split()), set()).add(number)
    for number, name in enumerate(names):
        for part in re.findall(r"\w{2,}", name):
            if part not in map(str.strip, names) and not _ORDINARY.fullmatch(part):
                owners.setdefault(part, set()).add(number)
    marks = {name: f" {MARK} {min(seats)} " if len(seats) == 1 else f" {MARK} x " for name, seats in owners.items()}
    marks = {name: mark for name, mark in marks.items() if any(sign.isalnum() for sign in name)}
    if not marks:
        return text

    def mark(found: re.Match[str]) -> str:
        name = found["name"]
        if name is None:
            word = found[0]
            alike = (name for name in marks if len(name) >= SHORTEST_MENDED and name[0] == word[0])
            alike = (name for name in alike if not _ORDINARY.fullmatch(name))
            near = [name for name in alike if slips_between(word, name, 1) == 1]
            return marks[near[0]] if len(near) == 1 and not is_word(word) else word
        before, after = text[: found.start()], text[found.end("name") :]
        if _ORDINARY.fullmatch(name) and not _stands_as_a_name(name, before, after):
            return found[0]
        if found["s"] and is_word(found[0]) and not re.match(_AFTER_A_NAME, after):
            return found[0]
        return marks[name] + ("'s" if found["s"] else "")

    longest_first = "|".join(map(re.escape, sorted(marks, key=len, reverse=True)))
    return re.sub(rf"(?<![\w'])(?:(?P<name>{longest_first})(?P<s>s)?(?!\w)|[a-z]{{3,}})", mark, text)


def _stands_as_a_name(name: str, before: str, after: str) -> bool:
    if name in ("will", "may"):
        return bool(re.search(rf"\b{_BEFORE_A_NAME} $", before) or re.match(_AFTER_A_NAME, after))
    if re.match(r"'?s (?:turn|go|move|team|side|score)\b", after):
        return name in ("jack", "queen", "king", "ace", "chip")
    is_a_card = re.search(rf"\b{_BEFORE_A_CARD}[ -]$", before) or re.match(_AFTER_A_CARD, after)
    is_a_verb = re.match(r" (?:the|that|this|it)\b", after) and not re.search(rf"\b(?:{AUXILIARY}) $", before)
    return name in ("jack", "queen", "king", "ace", "chip") and not is_a_card and not is_a_verb
