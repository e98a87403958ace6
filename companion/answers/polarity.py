"""Puts a tidied question the plain way round, which a small model does badly.

A verdict is about the matter itself, as in speech: "we don't use the jokers, do we?" asks "do we use the jokers?"
"""

import re

from companion.answers.tidying import AUXILIARY, SUBJECT

_PRONOUN = "i|we|you|he|she|it|they|there"
_ENDEARMENT = r"(?: (?:dear|love|though|then|really|now|yet|please|surely|mate|mum|dad))?"
_TAG = re.compile(rf"(?<=\w) (?P<verb>{AUXILIARY})(?P<no> not)? (?:{_PRONOUN})(?P<late> not)?{_ENDEARMENT}$")
#: "Right" is a tag only where it can't be a direction, or the "right" of "is that right".
_AGREEING = re.compile(
    r" (?!(?:is|my|to|he|it|do|the|she|that|this|they|s|i|all) )\S+( (?:right|correct|yeah|eh|innit))$"
)
_DENIAL = re.compile(rf"(?P<head>.*)\b(?:(?P<verb>{AUXILIARY}) (?:not|never)|never) (?P<rest>.+)")
_NOBODY = re.compile(r"^((?:so|but|surely) )?(?:nobody|no one|neither \w+)\b")
#: A negation beside one of these belongs to a condition, a report or another clause, and not to what is asked.
_ANOTHER_CLAUSE = re.compile(r".\b(?:if|when|once|because|says?|said|who|which|unless|so|but|and)\b")
_ASKS = re.compile(rf"(?:{AUXILIARY}|what|how|why|where|who|which) ")
#: "Aren't the corners free?" and "are they not free?" ask the same as "are they free?".
_EXPECTING_YES = re.compile(
    rf"(?:^|(?<=\bbut )|(?<=\bso )|(?<=\bwait ))(?:({AUXILIARY}) not(?= )"
    rf"|((?:do|does|did|is|are|am|has|have) (?:{SUBJECT})) not\b)"
    rf"|(?<!why )\b({AUXILIARY}) not(?= (?:i|we|they|he|she) )"
)
_FORBIDDEN = (
    "illegal|forbidden|banned|prohibited|against the rules|cheating|a foul(?! yet| so far)|disallowed|impossible"
    "|invalid|a problem|an issue|a no no|not allowed|not permitted"
)
_MISTAKEN = "wrong|mistaken|incorrect|false|untrue|lying|a myth"
_IS_IT = r"(?:is|was|am|are|would) (?:it|that|this|he|she|i|we|they|@\w+)(?: be)?(?: really| actually| considered)?"
_CLAUSE_END = r"(?=$| to | if | for | when | about )"
#: A claim with one "not" in it, and nothing that could take the "not" for itself.
_PLAIN_WORD = r"(?!(?:not|no|never|if|when|once|unless|until|without|only|but|and|or|so|because|even) )\S+"
_DENIED = rf"(?:{_PLAIN_WORD} ){{1,5}}(?:{AUXILIARY})) not((?: {_PLAIN_WORD})+"
#: Each negative way to ask, and the plain way that asks the opposite. The first that fits is used.
_OPPOSITES = [
    (re.compile(negative), plain)
    for negative, plain in (
        (r"\b(?:would|will|do|can) (?:i|we|you) (?:get|be) (?:in|into) trouble(?= for | if )", "is it allowed"),
        (rf"\b{_IS_IT} (?:{_MISTAKEN}) (?:(?:in|to) (?:think|say)\w*(?: that)?|that)\b", "is it true that"),
        (rf"\b({_IS_IT}) (?:{_FORBIDDEN}|(?:wrong|a mistake)(?= to | if | for )){_CLAUSE_END}", r"\1 allowed"),
        (rf"\b({_IS_IT}) (?:{_MISTAKEN}){_CLAUSE_END}", r"\1 right"),
        (r"\bis there (?:a problem|any problem|anything wrong|any harm) (?:with|in) (.+)$", r"is \1 allowed"),
        (rf"^((?:is|are|would) (?!there)(?:(?!not |or |and )\S+ ){{1,7}})(?:{_FORBIDDEN})$", r"\1allowed"),
        (rf"(\bis it (?:true|right|correct|the case) {_DENIED})$", r"\1\2"),
        (rf"(\b(?:says|reckons|thinks|claims|insists) {_DENIED} is (?:that|he|she) (?:right|true|correct))$", r"\1\2"),
        (r"^((?:is|are) (?:(?!not |or )\S+ ){1,8})vulnerable to\b", r"\1safe from"),
    )
]


def straighten(text: str) -> tuple[str, bool]:
    """The question asked plainly, and whether it now asks the opposite of what was said."""
    text = _EXPECTING_YES.sub(
        lambda found: found[1] or found[2] or found[3], _untag(re.sub(r"\bs not\b", "is not", text))
    )
    for negative, plain in _OPPOSITES:
        if negative.search(text):
            return negative.sub(plain, text, 1), True
    return text, False


def _untag(text: str) -> str:
    """A statement with a tag becomes an assertion that ends in "right"."""
    tag, agreeing = _TAG.search(text), _AGREEING.search(text)
    if tag and (tag["no"] or tag["late"]):
        return f"{text[: tag.start()]} right"
    # "So diagonals don't count?" needs no tag.
    inferred = re.match(
        r"(?:so|surely) (?!i |he |she |.*\b(?:right|true|correct|so|rule|or no|says?|said|if|when)\b)", text
    )
    statement = text[: tag.start() if tag else agreeing.start(1) if agreeing else None]
    if not (tag or agreeing or inferred) or _ASKS.match(re.sub("^(?:so|surely) ", "", statement)):
        return text
    if denial := _DENIAL.fullmatch(statement):
        echoed = tag and denial["verb"] and tag["verb"][:2] == denial["verb"][:2]
        if echoed or not _ANOTHER_CLAUSE.search(statement):
            return f"{denial['head']}{denial['verb'] or 'do'} {denial['rest']} right"
    return _NOBODY.sub("somebody", statement) + " right" if _NOBODY.match(statement) else text
