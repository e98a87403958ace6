"""Splits what was typed into its separate questions."""

import re

from companion.answers.polarity import AUXILIARY
from companion.answers.wording import NUMBER_WORDS

#: Each costs a reading, and an answer to more would not fit on the screen.
MOST_PARTS = 3

_WH = r"(?:how (?:many|much|do|does|long|big)|wh?at'?s?|who'?s?e?|which|where'?s?|when (?:do|does|can|is)|why)"
_SUBJECT = r"(?:i|we|you|they|he|she|it|there|the|an?|my|our|both|any\w+|blue|green|red|zzplayer|\w+s)"
_OPENING = rf"(?:{_WH}|(?:{AUXILIARY})(?:n'?t|'t)? +{_SUBJECT})\b"
_JOINER = r"(?:oh,? )?(?:and also|and|also|plus|secondly),? +"
_BREAK = re.compile(rf"(?<=[?;])[\s?!]+(?=\w)(?:{_JOINER})?|[.,]? +{_JOINER}(?={_OPENING})|\. +(?={_OPENING})")
_QUESTION = re.compile(rf"(?:^|[,.:] +|\b(?:so|um|uh|ok|okay|hey|wait) +) *{_OPENING}")
_FOLLOW_UP = re.compile(r"(?:what|how) about\b|(?:what|even) if\b|(?:with|for|if) ")
#: A part with none of these only leans on the part before: "is it the dealer?", "can he do that?"
_MATTER = re.compile(
    r"\b(?:cards?|chips?|jacks?|corners?|seq\w+|lines?|rows?|teams?|players?|people|turn|jokers?|deck|win\w*|won|score"
    r"|deals|first|starts|shuffles|diagonal\w*|swap|draw|colou?rs?|ahead|lead|over|next|dead|locked|way|counters?"
    r"|tokens?|pieces?|discard\w*|sit|aces?|board|partner|play|penalty|pass|many|clockwise|go|goes)\b"
)
_GUESS = re.compile(r"(?:is|was) (?:it|that)\b(?!.*\b(?:turn|to|if)\b)|or\b|if (?:so|not)\b")
#: What a follow-up may put in the place of its like: a side, a card or a number.
_SWAPPED = (r"blue|green|red|player_\w+", r"card_\w+", rf"\d+|(?:{'|'.join(NUMBER_WORDS)})(?! eyed)")
_DIRECT_SUBJECT = re.compile(rf"(?:{AUXILIARY}) +(?:i|we|you|they|he|she|it|there)\b")


def split_questions(folded: str) -> list[str]:
    """A follow-up such as "what about six?" is a part too. A statement stays with its question."""
    parts: list[str] = []
    start = 0
    breaks = list(_BREAK.finditer(folded))
    for found, after in zip(breaks, [*breaks[1:], None], strict=False):
        before, following = folded[start : found.start()], folded[found.end() : after.start() if after else None]
        asked = "?" in before or _QUESTION.search(before)
        if asked and _MATTER.search(before) and _is_new_question(following, found[0], before.endswith("?")):
            parts.append(before)
            start = found.end()
    return [*parts, folded[start:]]


def is_follow_up(part: str) -> bool:
    return bool(_FOLLOW_UP.match(part.strip()))


def follow_up(earlier: str, follow: str) -> str:
    """The whole question that a follow-up stands for. Both are tidied."""
    rest = re.sub(r"^(?:(?:what|how) about|what|even) ", "", follow)
    for kind in _SWAPPED:
        new = re.fullmatch(
            rf"(?:(?:with|for|the|if (?:we|there) are) )?({kind})(?: (?:of us|players|people|then))?", rest
        )
        if new and len(re.findall(rf"\b(?:{kind})\b", earlier)) == 1:
            return re.sub(rf"\b(?:{kind})\b", new[1], earlier)
    return f"{earlier} {rest}"


def _is_new_question(text: str, joint: str, after_mark: bool) -> bool:
    if is_follow_up(text):
        return after_mark or "about" in text
    if _GUESS.match(text) or not _MATTER.search(text):
        return False
    # In "can I play a card and do the swap", the "and" joins two verbs.
    if "and" in joint and not after_mark and re.match(r"(?:do|have|had) ", text):
        return bool(_DIRECT_SUBJECT.match(text) or re.match(r"do (?:\w+s|both)\b", text))
    return bool(_QUESTION.search(text)) or (after_mark and "?" in text)
