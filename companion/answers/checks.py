"""What must be so of a question before the reader's verdict on it may stand."""

import re

from companion.answers.claims import Claim
from companion.answers.polarity import AUXILIARY
from companion.answers.reply import Verdict
from companion.answers.rules import Topic
from companion.answers.wording import Wording
from companion.game import HAND_SIZES, Game

_EITHER_OR = re.compile(
    rf"\b(?:{AUXILIARY})\b.* or (?:(?:{AUXILIARY}) (?:i|we|you|he|she|they|it|that|the)|the other way)\b"
)
_BARE_DENIAL = re.compile(
    rf"(?!(?:{AUXILIARY}) |.*\b(?:(?:{AUXILIARY}) (?:i|we|you|he|she|they|it|that|the|my|an?)|right|true|correct|ok)\b)"
    r"(?:\w+ ){0,5}(?:not|no|never)(?: \w+)+"
)
_SEVERAL = r"(?:[2-9]|two|three|four|five|several|a couple of|a pair of|more than one)"
_PERMISSION = re.compile(r"\b(?:can|could|may|allowed|ok|legal|permitted)\b")
_NOT_THE_SAME_TURN = re.compile(r"\b(?:only|just|not|next|each|later|different|says?|said)\b")

#: Not a bound, which `bounds` checks, nor a time.
_FIGURE = re.compile(r"(?<!than )(?<!over )(?<!under )(?<!least )\b\d+\b(?! years?| minutes?| times| turns)")

_SIDE = re.compile(r"\b(?:blues?|greens?|reds?|player_\w+)\b")
_PLACE = re.compile(r"\b(?:card_[^J]\w+|space_\w+|(?:top|bottom|left|right) (?:row|column|left|right))\b")
_JUST_NOW = re.compile(
    r"^has the game|\b(?:yet|so far|right now|currently|at the moment|this (?:one|chip|line)|that (?:chip|line)"
    r"|(?:does|is|was|did) the (?:winning|last) (?:line|sequence|chip))\b"
)
#: A question with one of these is about what the rules allow or provide, whoever it names.
_OF_THE_RULES = re.compile(
    r"\b(?:can|could|may|allowed|ok|alright|legal|permitted|entitled|ha(?:ve|s) to|must|should|supposed|gets? to|rules?"
    r"|sheet|box|set|comes?|always|if|when|(?:is|was) (?:that|he|she) (?:right|true|correct))\b"
)
_ONE_CHIP = re.compile(
    r"\b(?:take|remove|jack) (?:(?:the|that|this) (?:\w+ )?(?:one|chip|counter|piece|token)|it|that|this)\b(?! eyed)"
)
_TWICE = re.compile(r"\b(?:twice|two|2|once)\b")
_A_STORY = re.compile(r"\b(?:is|was) (?:that|it|this) (?:allowed|ok|legal|alright)$|\bdo that$")
_OF_THE_BOARD = frozenset({Topic.WINNING, Topic.TURN_ORDER, Topic.SEQUENCE, Topic.SHARED_SPACE, Topic.COMPONENTS})
_OF_A_SPACE = _OF_THE_BOARD | {
    Topic.ONE_EYED_JACK,
    Topic.TWO_EYED_JACK,
    Topic.LOCKED_SEQUENCE,
    Topic.DEAD_CARD,
    Topic.CARD_SPACES,
}


def is_two_faced(wording: Wording) -> bool:
    """A yes to "can I swap it now or must I wait?" wouldn't say which, and one to "no jokers?" could mean either."""
    return bool(_EITHER_OR.search(wording.text) or _BARE_DENIAL.fullmatch(wording.text))


def is_grounded(claim: Claim, verdict: Verdict, wording: Wording) -> bool:
    """Whether the question says what the claim rests on and nothing against it, and keeps within its limit of one."""
    if claim.grounds and not re.search(rf"\b(?:{claim.grounds})\b", wording.text):
        return False
    if claim.unless and re.search(rf"\b(?:{claim.unless})\b", wording.text):
        return False
    if claim.only_one and (verdict == "no" if wording.turned else verdict == "yes"):
        asks_for_more = re.search(rf"\b(?:{claim.only_one.replace('#', _SEVERAL)})\b", wording.text)
        return not (asks_for_more and _PERMISSION.search(wording.text) and not _NOT_THE_SAME_TURN.search(wording.text))
    return True


def ignores_a_number(claim: Claim, wording: Wording) -> bool:
    """Whether it has a figure that the ruling says nothing of. Those up to twelve mostly only set the scene."""
    return any(int(figure) > max(HAND_SIZES) and figure not in claim.ruling for figure in _FIGURE.findall(wording.text))


def names_this_game(wording: Wording) -> bool:
    """Whether it asks something of a side or a place, and not of the rules."""
    text = wording.marked
    return bool(_SIDE.search(text) or _PLACE.search(text)) and not _OF_THE_RULES.search(text)


def depends_on_the_board(claim: Claim, verdict: Verdict, wording: Wording, game: Game) -> bool:
    """Whether a question names something in this game that the sheet's general rule takes no account of."""
    if (claim.name == "two_spaces" and (verdict != "yes" or _TWICE.search(wording.text))) or _A_STORY.search(
        wording.marked
    ):
        return False
    if verdict is None:
        return claim.topic in _OF_THE_BOARD and names_this_game(wording)
    if claim.topic is Topic.COMPONENTS and re.search(
        r"\b(?:on the board|down|in play|played|placed|seen?|showing|visible|out there|now)\b", wording.text
    ):
        return True
    if claim.name == "removing_jack" and _ONE_CHIP.search(wording.text):
        return True
    if claim.topic in (Topic.COLOURS, Topic.COMPONENTS) and set(wording.colours) - set(game.sides):
        return False
    of_the_rules = _OF_THE_RULES.search(wording.marked)
    if _PLACE.search(wording.marked):
        return claim.topic in _OF_A_SPACE or not of_the_rules
    if _SIDE.search(wording.marked):
        may_be_barred = verdict == "yes" and (
            claim.topic in _OF_THE_BOARD - {Topic.COMPONENTS} or claim.name == "removing_jack"
        )
        return may_be_barred or not of_the_rules
    if _JUST_NOW.search(wording.marked):
        return claim.name == "removing_jack" or (claim.topic in _OF_THE_BOARD and not of_the_rules)
    return False
