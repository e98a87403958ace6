"""The ways to read a question's tokens: whole, without its small talk, and with a word or two in another sense."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, dropwhile, pairwise

from companion.answers.polarity import AUXILIARY
from companion.answers.position.tokens import Token, other_senses

#: Places tried for cutting off small talk, at each end. Each pair of them costs a pass through the looks.
MOST_CUTS = 3
#: Words of one question that may be taken in another sense. With more, it could be made to mean too many things.
MOST_RESENSED = 2

#: Tokens, as in "has the game been decided".
SHORT = 6

BOUNDS = ("exactly", "at_least", "at_most", "over_number", "under_number")
PLACES = frozenset({"place", "row", "column", "one_corner"})
PRONOUNS = frozenset({"me", "my", "they", "he", "their", "them", "anyone", "nobody", "everyone", "winners"})
_ANCHORS = PLACES | {"side", "pointing"}
#: Any stretch of words may hold these and still be small talk.
_CHATTY = frozenset(
    {"unknown", "filler", "break", "s", "by", "on", "and", "with", "that", "what", "says", "not", "no", "both", "more"}
    | {"me", "my", "they", "he", "their", "everyone", "anyone", "nobody", "game", "board", "now", "still", "there"}
    | {"have", "did", "was", "can", "will", "play", "playing", "over", "just", "done", "made"}
)
#: These bear on the question from any sentence that they are in.
_WEIGHTY = PLACES | {"number", "if", "sheet", "jack", "one_eyed", "two_eyed", "another", "corner", "pointing"}
#: Of what sets the scene, these bear on the question whatever the words around them.
_BINDING = (PRONOUNS | _WEIGHTY | {"side", "more", "caveat", "not", "no", "says", "that", "lose"}) - {"pointing"}
_BINDING |= {"or_more", "filler", "break", "s", "by", *BOUNDS}
#: A subject and its verb.
_STATEMENT = re.compile(
    r"(?!(?:when|before|after|once|unless|not) )(?:because )?(?:my |our |the )?\w+"
    rf" (?:s|{AUXILIARY}|\w+ed|keeps?|says?|thinks?|reckons?|wants?|went|got|gave|lost|just|still|already)\b"
)
_POINTING_BACK = frozenset({"they", "he", "their", "them"})


def readings(whole: list[Token]) -> Iterator[list[Token]]:
    """The fullest first."""
    clauses = _clauses(whole)
    # Several clauses that name nothing in this game tell a story, which is for the sheet.
    if not whole or (not _ideas(whole) & _ANCHORS and sum(map(_has_substance, clauses)) > 1):
        return
    # "Green gets a line. Is it ahead then?" supposes something without saying "if".
    led_up_to = any(_ideas(clause) & {"sequence", "chip"} for clause in clauses[:-1])
    if whole[-1].text == "then" and led_up_to and "if" not in _ideas(whole):
        return
    whole = list(dropwhile(lambda token: token.idea == "break", chain(*_without_asides(clauses))))
    clauses, breaks = _clauses(whole), [at for at, token in enumerate(whole) if token.idea == "break"]
    if whole:
        yield whole
    # What is left must be the question, and not what led up to one.
    ends = [at for at in breaks if _is_small_talk(whole[at:]) and any(map(_asks, clauses))][:MOST_CUTS]
    starts = [at for at in range(1, len(whole)) if _starts_question(whole, at) and _is_small_talk(whole[:at])]
    starts, ends = [0, *starts[-MOST_CUTS:]], [len(whole), *reversed(ends)]
    yield from (whole[start:end] for start in starts for end in ends if start < end and end - start < len(whole))
    asking = [at for at, clause in enumerate(clauses) if _asks(clause)]
    asking = asking or [at for at, clause in enumerate(clauses) if at and _asks_roundabout(clause)]
    if len(asking) == 1 < len(clauses) and _ideas(whole) & (_ANCHORS | {"game"}):
        yield from _in_a_scene(clauses[: asking[0]], clauses[asking[0]], clauses[asking[0] + 1 :])


def _clauses(whole: list[Token]) -> list[list[Token]]:
    breaks = [at for at, token in enumerate(whole) if token.idea == "break"]
    return [whole[start:end] for start, end in pairwise([0, *breaks, len(whole)])]


def _without_asides(clauses: list[list[Token]]) -> list[list[Token]]:
    """In "Tom has a Jack. Is that chip safe?", the chip isn't Tom's. The question must call for the rest."""
    asking = [clause for clause in clauses if _asks(clause) and any(map(_is_a_verb, clause))]
    if len(asking) != 1:
        return clauses
    question, everywhere = asking[0], _ideas([*chain(*clauses)])
    asked = _ideas(question)
    elliptical = not asked - _CHATTY - {"side", "confirm", "who", "count"} and "over" not in asked
    if elliptical or asked & _POINTING_BACK or everywhere & {"if", "caveat"}:
        return clauses
    speaks_of_it = not asked & (_ANCHORS | {"game"}) and any(token.text in ("it", "that", "one") for token in question)
    needs_a_doer = "can" in asked and not asked & {"side", "me"}

    def called_for(clause: list[Token]) -> list[Token]:
        ideas = _ideas(clause) - {"break", "filler"}
        calls_someone = ideas == {"side"} and not any(token.text in ("for", "to", "of", "from") for token in clause)
        if clause is question or not (calls_someone or _is_a_statement(clause)):
            return clause
        if speaks_of_it and ideas & (PLACES | {"sequence", "chip"}):
            return [token for token in clause if token.idea != "side" or ideas & {"sequence", "chip", "on"}]
        if needs_a_doer and ideas & {"one_eyed", "jack", "turn", "wants"}:
            return _binding(clause)
        return clause if ideas & (_WEIGHTY - {"one_eyed"}) else []

    return [kept for clause in clauses if (kept := called_for(clause))]


def _in_a_scene(before: list[list[Token]], question: list[Token], after: list[list[Token]]) -> Iterator[list[Token]]:
    """What sets the scene may be in any words, as long as the sides and places in it are used."""
    scene = [token for clause in before for token in clause]
    jacks = [token for clause in after for token in clause if token.idea == "one_eyed"]
    after = [[token for token in clause if token not in jacks] for clause in after]
    if _names_a_stranger(scene) or not all(map(_is_an_aside, after)):
        return
    question = question + jacks
    yield [token for token in scene if token.idea != "unknown"] + question
    yield _binding(scene) + question


def _binding(scene: list[Token]) -> list[Token]:
    """Without its turn, "Tom's turn" would leave Tom owning whatever came next."""
    kept = _BINDING - {"s"} if "turn" in _ideas(scene) else _BINDING
    return [token for token in scene if token.idea in kept]


def resensed(reading: list[Token], words: int) -> Iterator[list[Token]]:
    """With so many of its words each taken in another sense."""
    choices = [(at, sense) for at, token in enumerate(reading) for sense in other_senses(token)]
    for chosen in map(dict, combinations(choices, words)):
        if len(chosen) == words:
            yield [chosen.get(at, token) for at, token in enumerate(reading)]


def is_legible(reading: Sequence[Token]) -> bool:
    return all(token.idea != "unknown" or other_senses(token) for token in reading)


def is_about_this_game(reading: Sequence[Token]) -> bool:
    """A long question that names nothing here is for the sheet, and mustn't be bent to fit the board."""
    return bool(_ideas(reading) & _ANCHORS) or (len(reading) <= SHORT and "number" not in _ideas(reading))


def _ideas(stretch: Sequence[Token]) -> set[str]:
    return {token.idea for token in stretch}


def _is_small_talk(stretch: Sequence[Token]) -> bool:
    return _ideas(stretch) <= _CHATTY and not _asks(stretch)


def _is_an_aside(clause: Sequence[Token]) -> bool:
    return _is_small_talk(clause) or _is_a_remark(clause)


def _is_a_remark(clause: Sequence[Token]) -> bool:
    """A sentence that supposes nothing, such as "Tom has been sulking since his last go"."""
    return _is_a_statement(clause) and not _ideas(clause) & _WEIGHTY


def _is_a_statement(clause: Sequence[Token]) -> bool:
    return bool(_STATEMENT.match(" ".join(token.text for token in clause).removeprefix(", ")))


def _names_a_stranger(scene: Sequence[Token]) -> bool:
    """As "Gerald and blue" does."""
    ideas = " ".join(token.idea for token in scene)
    return bool(re.search("(?:^|break )unknown (?:and|or|(?:filler|on| )+) ?side|side (?:and|or) unknown", ideas))


def _has_substance(stretch: Sequence[Token]) -> bool:
    ideas = _ideas(stretch)
    off_the_game = "unknown" in ideas and not ideas & {"sequence", "chip", "cards", "run", "space", "team"}
    return bool(ideas - _CHATTY - {"confirm", "total"}) and not (off_the_game and _is_a_remark(stretch))


def _asks(stretch: Sequence[Token]) -> bool:
    """Whether it opens as a question does."""
    for token in stretch:
        if token.idea in ("count", "who", "what", "why") or re.fullmatch(AUXILIARY, token.text):
            return True
        if token.idea not in ("filler", "break") or token.text in ("it", "the"):
            break
    return False


def _is_a_verb(token: Token) -> bool:
    return bool(re.match(rf"(?:{AUXILIARY})\b", token.text))


def _asks_roundabout(clause: Sequence[Token]) -> bool:
    """As "blue is ahead, right" and "if so would it count" do."""
    return clause[-1].text == ", right" or "if" in _ideas(clause[:2])


def _starts_question(whole: Sequence[Token], at: int) -> bool:
    if whole[at - 1].idea == "break" or whole[at].idea in ("count", "who", "confirm"):
        return True
    following = whole[at + 1] if at + 1 < len(whole) else Token("", "")
    subject = following.idea in ("side", "me", "anyone", "there", "place", "definite") or following.text in (
        "it",
        "the",
    )
    return _is_a_verb(whole[at]) and subject
