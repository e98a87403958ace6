"""Questions that bound a number, as "are there more than 100 cards?" does. The reader can't compare, so code does."""

import operator
import re

from companion.answers.claims import Claim, Finding, Stance
from companion.answers.reply import Verdict
from companion.answers.wording import NUMBER_WORDS, Wording, number_of

_TESTS = {
    "more than": operator.gt,
    "over": operator.gt,
    "fewer than": operator.lt,
    "less than": operator.lt,
    "under": operator.lt,
    "at least": operator.ge,
    "at most": operator.le,
}
_BOUND = re.compile(rf"\b(?P<test>{'|'.join(_TESTS)}) (?P<number>\d+|{'|'.join(NUMBER_WORDS)})\b(?! eyed)")
_TOO = re.compile(r"\btoo (?:many|much|few|little|short|long)\b(?!.* or\b)")
#: The bound is what is asked about, and not a condition or part of a report or a denial.
_ASKED_PLAINLY = re.compile(
    r"(?:^|, )(?:is|are|do|does|can|could|may) (?:(?!(?:with|for|if|when|not|says?|rule|true)\b)\w+ ){0,6}$"
)


def within_bounds(claim: Claim, stance: Stance, finding: Finding, verdict: Verdict, wording: Wording) -> Verdict:
    """The verdict, corrected or withheld if the question has a bound that it took no account of."""
    # "Is it too few?" asks the other way round, so a reader that saw no turn in it has misread it.
    if stance is (Stance.MISFITS if wording.turned else Stance.FITS) and _TOO.search(wording.text.rpartition(",")[2]):
        return None
    bound = _BOUND.search(wording.text)
    if not bound or verdict is None:
        return verdict
    number, worded = number_of(bound["number"]), stance in (Stance.YES, Stance.NO)
    if number is None or finding.count is None or not _ASKED_PLAINLY.search(wording.text[: bound.start()]):
        # "More than one" only means several, which the reader knows, as it does the rule's own bound.
        return verdict if worded and (number == 1 or bound[0] in claim.ruling.lower()) else None
    upwards = _TESTS[bound["test"]] in (operator.gt, operator.ge)
    if stance is Stance.COUNT or (claim.name.startswith(("most_", "biggest_")) and not upwards):
        return None
    holds = _TESTS[bound["test"]](finding.count, number) != wording.turned
    worked_out: Verdict = "yes" if holds else "no"
    return None if worded and verdict != worked_out else worked_out
