"""Whether a question gives away a card in someone's hand."""

import re

from companion.answers.wording import Wording

_TELLING = r"(?:jacks?|eyed|wilds?|dead|aces?|kings?|queens?|card_\w+)"
_HOLDS = r"(?:my|our|(?:i|we)(?: have| am| are)?(?: just| only| still)? (?:have|got|hold|holding|drew|drawn|picked up))"
_NOT_A_CARD = r"to\b|chip|turn|go\b|sequence|line|brother|sister|partner|opponent|dad|mum"
_GIVEAWAY = re.compile(
    rf"\b{_HOLDS}(?: (?!{_NOT_A_CARD})\w+){{0,3}}? {_TELLING}\b"
    rf"|\b{_TELLING}\b(?: \w+){{0,3}} in my hand"
    r"|\bmy card (?:is dead|has no|are (?:both )?(?:covered|taken|gone)|have chips|can not go)"
    # Asking about a Jack in general tells nothing. Asking about one here and now does.
    r"|\b(?:i|we) (?:play|use)(?: \w+){0,3} (?:jack|wild) (?:now|here|there|this turn|on (?:that|this|the))\b"
    r"|\b(?:i|we) (?:\w+ ){0,2}(?:play|use|swap|trade|put)(?: \w+){0,5} card_"
)


def gives_away_a_hand(wording: Wording) -> bool:
    return bool(_GIVEAWAY.search(wording.marked))
