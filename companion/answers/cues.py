"""Shifts the models' scores by the telling words of assets/rules/cues.toml."""

import re
from collections.abc import Sequence

import numpy as np

from companion.answers.encoder import Floats
from companion.answers.rules import read_data

#: Natural logarithm of the odds, so about twelve to one. It settles a close call, but a sure reading outweighs it.
CUE_WEIGHT = 2.5


class Cues:
    """`claims` names the claim of each label."""

    def __init__(self, claims: Sequence[str]) -> None:
        self._cues: list[tuple[re.Pattern[str], Floats, Floats]] = []
        for cue in read_data("cues.toml")["cues"]:
            needs, favour, against = (
                np.isin(claims, cue.get(key, [])).astype(np.float32) for key in ("needs", "favour", "against")
            )
            self._cues.append((re.compile(rf"\b(?:{cue['words']})\b"), favour - against, -needs))

    def scores(self, text: str) -> Floats:
        shifts = [present if words.search(text) else absent for words, present, absent in self._cues]
        return np.asarray(CUE_WEIGHT * np.sum(shifts, axis=0), np.float32)
