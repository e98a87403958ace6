"""Shifts the models' scores by the telling words of assets/rules/cues.toml."""

import re
from collections.abc import Sequence

import numpy as np

from companion.answers.encoder import Floats
from companion.answers.rules import read_data

#: Natural logarithm of the odds, so about twelve to one. It settles a close call, but a sure reading outweighs it.
CUE_WEIGHT = 2.5


class Cues:
    """`labels` are each a claim's name and a stance. A cue names a claim, or both to mean one label only."""

    def __init__(self, labels: Sequence[str]) -> None:
        claims = [label.split()[0] for label in labels]
        self._cues: list[tuple[re.Pattern[str], Floats, Floats]] = []
        for cue in read_data("cues.toml")["cues"]:
            named = (cue.get(key, []) for key in ("needs", "favour", "against"))
            needs, favour, against = (
                (np.isin(claims, each) | np.isin(labels, each)).astype(np.float32) for each in named
            )
            weight = cue.get("weight", 1)
            self._cues.append((re.compile(rf"\b(?:{cue['words']})\b"), weight * (favour - against), -weight * needs))

    def scores(self, text: str) -> Floats:
        shifts = [present if words.search(text) else absent for words, present, absent in self._cues]
        return np.asarray(CUE_WEIGHT * np.sum(shifts, axis=0), np.float32)
