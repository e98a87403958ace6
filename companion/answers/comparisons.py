"""Questions that compare two ranks in the cut, two hands or two colours' chips. The reader can't, so code does."""

import re
from collections.abc import Mapping

from companion.answers.claims import Claim
from companion.answers.reply import Verdict
from companion.answers.rules import Topic
from companion.answers.sums import CHIPS_IN_BOX
from companion.answers.wording import NUMBER_WORDS, RANKS_SAID, Wording
from companion.game import HAND_SIZES, RANKS

_HEADS = NUMBER_WORDS | {str(count): count for count in HAND_SIZES}
#: What each word that names a thing is worth.
_SCALES: Mapping[Topic, Mapping[str, int]] = {
    Topic.DEALER: {word: RANKS.index(rank) for word, rank in RANKS_SAID.items()},
    Topic.HAND_SIZE: {word: HAND_SIZES[count] for word, count in _HEADS.items() if count in HAND_SIZES},
    Topic.COMPONENTS: {colour.value: count for colour, count in CHIPS_IN_BOX.items()},
}
_UP, _DOWN = ("more", "higher", "bigger", "greater"), ("fewer", "less", "lower", "smaller")
_ASKED_PLAINLY = re.compile(r"(?:^|, )(?:is|are|do|does) (?!.*\b(?:not|no|says?|true|because|if|one|1|cards? more)\b)")


def compared(claim: Claim, verdict: Verdict, wording: Wording) -> Verdict:
    """The yes or no, corrected if the question compares two things, or withheld if it does so in a roundabout way."""
    scale, (before, than, after) = _SCALES.get(claim.topic, {}), wording.text.partition(" than ")
    names = (re.sub(r"s\b", "", part).split() for part in (before, after))
    first, second = ([scale[name] for name in part if name in scale] for part in names)
    ways = [word in _UP for word in before.split() if word in _UP + _DOWN]
    if not (than and first and second and ways and isinstance(verdict, str)):
        return verdict
    holds = first[-1] > second[0] if ways[-1] else first[-1] < second[0]
    worked_out: Verdict = "yes" if holds != wording.turned else "no"
    plain = len(first) == len(second) == len(ways) == 1 and _ASKED_PLAINLY.search(wording.text)
    return worked_out if plain or worked_out == verdict else None
