"""What-if questions about a run of chips, which the scorer settles on an empty board."""

import re

from companion.answers.asking import Asking
from companion.answers.claims import Claim, Finding
from companion.answers.wording import number_of
from companion.game import Colour, Game, Place, Space, counted
from companion.game.board import SIDE
from companion.game.sequences import LENGTH

#: A row with no corner, and one that starts in a corner.
_PLAIN_ROW, _CORNER_ROW = 4, 0
_NUMBER = r"\d+|an?|another|one|two|three|four|five|six|seven|a couple"
_ADDED = re.compile(
    rf"\b(?:add\w*|put\w*|stick|stuck|tack\w*|plac\w+|lay|play|plus|by|with|and) (?:on |just |only )?({_NUMBER})\b"
    rf"(?! (?:second|new sequence|sequences?|lines?|in a row))"
    rf"|\b({_NUMBER}) (?:more|extra|further|additional|new chips)\b"
)
_GROWN = re.compile(r"\b(?:five|5|sequence|line|row) (?:out )?(?:in)?to (\w+)")
_ONE_END = re.compile(r"\b(?:one|same) (?:end|direction|side)\b")
_BOTH_ENDS = re.compile(r"\b(?:each|both|either) (?:end|side)s?\b")
_OTHER_END = re.compile(r"\b(?:the other|left and|right and)\b")


def sequences_in_run(chips: int, corner: bool) -> int:
    """The most Sequences that so many chips in line can be."""
    row = _CORNER_ROW if corner else _PLAIN_ROW
    spaces = (Space(row, column) for column in range(corner, min(chips + corner, SIDE)))
    return Game(start={space: Colour.BLUE for space in spaces if not space.is_corner}).score[Colour.BLUE]


def sequences_after_adding(before: int, after: int) -> int | None:
    """To the two ends of a completed five. None if no line of the board is so long."""
    if before + LENGTH + after > SIDE:
        return None
    game = Game()
    for column in (*range(before, before + LENGTH + after), *reversed(range(before))):
        if not game.winner:
            game.push(Place(Colour.BLUE, Space(_PLAIN_ROW, column)))
    return game.score[Colour.BLUE]


def adds_corner(asking: Asking) -> bool:
    """Whether a run has a corner at its end that the question hasn't counted among its chips."""
    words = asking.wording.words
    cornered = "corner" in words or "free" in words
    return cornered and not {"including", "counting", "without", "no", "not", "nowhere", "away"}.intersection(words)


def long_enough(claim: Claim, asking: Asking) -> Finding:
    chips, corner = asking.numbers.chips, adds_corner(asking) or claim.name == "corner_enough"
    if chips is None:
        return Finding(claim.ruling)
    holds = sequences_in_run(chips, corner) > 0
    return Finding(f"{_run(chips, corner)} {'make' if holds else 'are short of'} a Sequence. {claim.ruling}", holds)


def chips_to_go(claim: Claim, asking: Asking) -> Finding:
    chips = asking.numbers.chips
    return Finding(claim.ruling, count=None if chips is None else max(0, LENGTH - chips - adds_corner(asking)))


def long_run(claim: Claim, asking: Asking) -> Finding:
    chips, corner, words = asking.numbers.chips, adds_corner(asking), asking.wording.words
    guess = 2 if "another" in words else asking.numbers.sequences
    if chips is None or _BOTH_ENDS.search(asking.wording.text):
        return extend_run(claim, asking) if chips else Finding(claim.ruling)
    count = sequences_in_run(chips, corner)
    text = f"{_run(chips, corner)} make {counted(count, 'Sequence')}. {claim.ruling}"
    if count > 1 and "middle" in words and "first" in words:
        return Finding(f"{claim.ruling} But five completed in the middle stay one Sequence, whatever is added.")
    exact = guess is not None and (guess >= count or {"only", "just", "still"}.intersection(words))
    return Finding(text, guess == count if exact else None, count)


def extend_run(claim: Claim, asking: Asking) -> Finding:
    text = asking.wording.text
    said = [found[1] or found[2] for found in _ADDED.finditer(text)]
    added = [2 if word == "a couple" else number_of(word) or 1 for word in said if word != "another" or len(said) == 1]
    if not added and (grown := _GROWN.search(text)) and (number_of(grown[1]) or 0) > LENGTH and _ONE_END.search(text):
        added = [(number_of(grown[1]) or 0) - LENGTH]
    if len(added) == 1:
        before, after = added[0] if _BOTH_ENDS.search(text) else 0, added[0]
    elif len(added) == 2 and _OTHER_END.search(text):
        before, after = added
    else:
        return Finding(claim.ruling)
    count = sequences_after_adding(before, after)
    if count is None or adds_corner(asking):
        return Finding(claim.ruling)
    where = f"{before} at one end and {after} at the other" if before else f"{after} more at one end"
    return Finding(f"A Sequence with {where} is {counted(count, 'Sequence')}. {claim.ruling}", count > 1, count)


def _run(chips: int, corner: bool) -> str:
    return f"{chips} in a row and a corner" if corner else f"{chips} in a row"
