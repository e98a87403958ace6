"""Retells an action, such as "swap my dead card", as something that another player did."""

import re

_IRREGULAR = (
    "take took, put put, choose chose, make made, go went, draw drew, sit sat, tell told, keep kept, have had, "
    "give gave, win won, run ran, leave left, get got, break broke, undo undid, throw threw, build built, "
    "steal stole, set set, say said, redo redid, quit quit, lay laid, hold held, hide hid, hang hung, do did, "
    "deal dealt, come came, catch caught, bend bent, be was, show showed, fix fixed, mix mixed"
)
_PAST = dict(pair.split() for pair in _IRREGULAR.split(", "))


def told(action: str, teller: str) -> str:
    """`teller` is "he" or "she"."""
    lead, verb, rest = re.split(r"(?<!\w)(?!still\b|just\b)(\w+)", action, maxsplit=1)
    his, him = ("his", "him") if teller == "he" else ("her", "her")
    swaps = {"I'm": f"{teller}'s", "I've": f"{teller}'d", "I": teller, "my": his, "our": "their", "me": him}
    swaps |= {"myself": f"{him}self", "mine": "theirs", "their": "our", "an opponent's": "my"}
    rest = re.sub(rf"\b(?:{'|'.join(swaps)})(?![\w'])", lambda word: swaps[word[0]], rest)
    return f"{lead}{_past(verb)}{rest}"


def _past(verb: str) -> str:
    if verb in _PAST:
        return _PAST[verb]
    if re.fullmatch(r"[^aeiou]*[aeiou][bnp]", verb):
        return f"{verb}{verb[-1]}ed"
    return re.sub(r"(?<=[^aeiou])y$", "i", verb).removesuffix("e") + "ed"
