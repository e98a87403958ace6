"""Just enough English to turn one phrasing into a question, a statement or a story."""

import re

_IRREGULAR = (
    "take took, put put, choose chose, make made, go went, draw drew, sit sat, tell told, keep kept, have had, "
    "give gave, win won, run ran, leave left, get got, break broke, undo undid, throw threw, build built, "
    "steal stole, set set, say said, redo redid, quit quit, lay laid, hold held, hide hid, hang hung, do did, "
    "deal dealt, come came, catch caught, bend bent, be was, show showed, fix fixed, mix mixed"
)
_PAST = dict(pair.split() for pair in _IRREGULAR.split(", "))
#: A pronoun as a possessive and as an object, and the verbs that it changes.
_PRONOUNS = {
    "I": ("my", "me", {"is": "am", "does": "do", "has": "have"}),
    "we": ("our", "us", {"is": "are", "does": "do", "has": "have", "was": "were"}),
    "they": ("their", "them", {"is": "are", "does": "do", "has": "have", "was": "were"}),
}
_BEFORE_AN_OBJECT = (
    "for|to|than|of|with|by|as|give|get|block|stop|beat|beating|after|before|from|behind|against|hand|on"
)


def inverted(statement: str) -> str:
    """ "Blue ~has won" gives "has Blue won". What follows the "~" is the verb that a question opens with."""
    subject, _, rest = statement.partition("~")
    verb, _, rest = rest.partition(" ")
    return f"{verb} {subject}{rest}"


def declared(statement: str) -> str:
    return re.sub(r"~did (\w+)", lambda found: _past(found[1]), statement.replace("~does have", "has")).replace("~", "")


def denied(statement: str) -> str:
    return re.sub(r"~(\w+)", r"\1 not", statement)


def agree(text: str, mark: str, party: str) -> tuple[str, str]:
    """The text and the party, in the forms that they take when that party stands where `mark` is."""
    if party not in _PRONOUNS:
        return text, party
    possessive, as_object, verbs = _PRONOUNS[party]
    if f"{mark}'s" in text:
        return text.replace(f"{mark}'s", mark), possessive
    if re.search(rf"\b(?:{_BEFORE_AN_OBJECT}) {mark}", text):
        return text, as_object
    beside = rf"\b(?:{'|'.join(verbs)})(?= {mark})|(?<={mark} )(?:{'|'.join(verbs)})\b"
    return re.sub(beside, lambda found: verbs[found[0]], text), party


def told(action: str, teller: str) -> str:
    """Retells "swap my dead card" as something that another player did. `teller` is "he" or "she"."""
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
