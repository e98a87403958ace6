"""Puts a tidied question the plain way round, so that neither the reader nor the board has to undo a negation.

A verdict is about the matter itself, as in speech: "we don't use the jokers, do we?" asks "do we use the jokers?"
"""

import re

_FAMILIES = ("do|does|did", "is|are|am|was|were", "can|could|may", "will|would", "should|must", "has|have|had|do|does")
AUXILIARY = "|".join(dict.fromkeys("|".join(_FAMILIES).split("|")))
_PRONOUN = "i|we|you|he|she|it|they|there|that"
_SUBJECT = rf"{_PRONOUN}|blue|green|red|player_\w+"
_COUNT = "one|two|three|four|five|six|seven|eight|nine|ten"
_LEAD = r"(?:(?:so|but|and|ok|um|uh|well|wait|surely|then|oh|hey|i thought|i think|i guess|i assume|i take it) )*"
_PLEASANTRY = r"(?: ,)?(?: (?:dear|love|though|then|really|now|yet|please|surely|mate|mum|dad))?"

_TAG = re.compile(rf"(?: ,)? (?P<verb>{AUXILIARY})(?P<no> not)? (?:{_PRONOUN})(?P<late> not)?{_PLEASANTRY}$")
#: Without its comma, "right" is a tag only where it can't be a direction or the "right" of "is that right".
_NO_TAG_AFTER = r"(?<! is| my| to| he| it| do)(?<! the| she)(?<! that| they)(?<! s| i)"
_AGREEING = re.compile(rf"(?: , (?:right|correct|yeah|yes|no|na|eh|huh|innit|surely)|{_NO_TAG_AFTER} right)$")
_INFERS = re.compile(r"(?:so|surely) (?!i |he |she )[\w ]+$")
_DENIAL = re.compile(
    rf"(?P<lead>{_LEAD})(?:(?P<subject>.+?) (?:(?P<verb>{AUXILIARY}) (?:not|never|(?P<none>no))|never)"
    rf"|(?P<nobody>nobody|no one|nothing|neither|no)) (?P<rest>.+)"
)
#: A negation after one of these belongs to a condition or a report, not to what is asked.
_SUBORDINATE = re.compile(r"\b(?:if|when|once|because|says?|said|who|which|unless)\b")
_ASKS = re.compile(rf"{_LEAD}(?:{AUXILIARY}|what|how|why|where|who|which) ")
_SOMEBODY = {"nobody": "anybody", "no one": "anybody", "nothing": "anything", "neither": "either", "no": "any"}
_VERB_LATER = re.compile(rf"(?P<noun>(?:\w+ ){{0,3}}?)(?P<verb>{AUXILIARY}) (?P<rest>.+)")

#: "Aren't the corners free?" and "are they not free?" ask the same as "are they free?".
_EXPECTING_YES = re.compile(
    r"(?:^|(?<=, )|(?<=\bbut )|(?<=\bso )|(?<=\bwait ))"
    rf"(?:({AUXILIARY}) not(?= (?:{_SUBJECT}|the|an?|my|our|this|both|any\w+|\w+s|card_\w+|\d+|{_COUNT})\b)"
    rf"|((?:do|does|did|is|are|am|has|have) (?:{_SUBJECT})) not)"
)
_FORBIDDEN = (
    r"illegal|forbidden|banned|prohibited|against the rules|cheating|a foul|disallowed|impossible|invalid|a problem"
    r"|an issue|a no no"
)
_MISTAKEN = r"wrong|mistaken|incorrect|false|untrue|lying|a myth"
_IS_IT = r"(?:is|was|am|are|would) (?:it|that|this|he|she|i|we|they)(?: be)?(?: really| actually| considered)?"
_CLAUSE_END = r"(?=$| ,| to | if | for | when | about )(?! , (?:can|may|do|is) )"
#: Each negative way to ask, and the plain way that asks the opposite. The first that fits is used.
_OPPOSITES = [
    (re.compile(negative), plain)
    for negative, plain in (
        (r"\b(?:would|will|do|can) (?:i|we|you) (?:get|be) (?:in|into) trouble(?= for | if )", "is it allowed"),
        (
            rf"\b{_IS_IT} (?:{_MISTAKEN}) (?:in (?:thinking|saying)(?: that)?|to (?:think|say)(?: that)?|that)\b",
            "is it true that",
        ),
        (rf"\b({_IS_IT}) (?:{_FORBIDDEN}|(?:wrong|a mistake)(?= to | if | for )){_CLAUSE_END}", r"\1 allowed"),
        (rf"\b({_IS_IT}) (?:{_MISTAKEN}){_CLAUSE_END}", r"\1 right"),
        (r"\bis there (?:a problem|any problem|anything wrong|any harm) (?:with|in) ([\w ]+)$", r"is \1 allowed"),
        (rf"((?:^|, )(?:is|are|would) (?!there)(?:(?!not |or |and )\w+ ){{1,7}})(?:{_FORBIDDEN})$", r"\1allowed"),
        (r"((?:^|, )(?:is|are) (?:(?!not |or )\w+ ){1,8})vulnerable to\b", r"\1safe from"),
    )
]


def straighten(text: str) -> tuple[str, bool]:
    """The question asked plainly, and whether it now asks the opposite of what was typed."""
    text = _EXPECTING_YES.sub(lambda found: found[1] or found[2], _untag(re.sub(r"\bs not\b", "is not", text)))
    for negative, plain in _OPPOSITES:
        if negative.search(text):
            return negative.sub(plain, text, 1), True
    return text, False


def _untag(text: str) -> str:
    """A denial with a tag becomes a direct question, and an assertion with a tag ends in "right"."""
    text = re.sub(rf" need ({_PRONOUN})$", r" do \1", text)
    tag = _TAG.search(text)
    ending = tag or _AGREEING.search(text)
    if not ending:
        # "So diagonals don't count?" needs no tag.
        return (_INFERS.match(text) and _ask_directly(text, None)) or text
    statement = text[: ending.start()]
    if tag and (tag["no"] or tag["late"]):
        return f"{statement} , right"
    clauses = statement.split(" , ")
    for at in reversed(range(len(clauses))):
        if asked := _ask_directly(clauses[at], tag["verb"] if tag else None):
            return " , ".join([*clauses[:at], asked, *clauses[at + 1 :]])
        # Only an aside may lie between a statement and its tag.
        if not re.match(r"(?:not|even|though|surely|with|in|on|for|at|after)\b", clauses[at]):
            break
    return text


def _ask_directly(clause: str, tag_verb: str | None) -> str | None:
    denial = _DENIAL.fullmatch(clause)
    if not denial or _ASKS.match(clause):
        return None
    lead, subject, verb, rest = denial["lead"], denial["subject"], denial["verb"], denial["rest"]
    if denial["nobody"]:
        subject = _SOMEBODY[denial["nobody"]]
        if later := _VERB_LATER.fullmatch(rest):
            subject, verb, rest = f"{subject} {later['noun']}".strip(), later["verb"], later["rest"]
        elif denial["nobody"] == "no":
            return f"{lead}are there any {rest}"
    elif _SUBORDINATE.search(subject) and not (tag_verb and verb):
        return None
    elif pronoun := re.fullmatch(r"(.+ )(i|we|you|he|she|they|there)", subject):
        lead, subject = f"{lead}{pronoun[1]}, ", pronoun[2]
    elif re.search(rf"\b(?:{AUXILIARY})\b", subject):
        return None
    if verb and tag_verb and not any({verb, tag_verb} <= set(family.split("|")) for family in _FAMILIES):
        return None
    return f"{lead}{verb or tag_verb or 'do'} {subject} {'any ' if denial['none'] else ''}{rest}"
