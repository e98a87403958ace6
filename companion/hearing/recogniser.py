"""Runs Moonshine, a speech recogniser whose decoder writes a piece of a word at a time."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
#: One channel, from -1 to 1, `RATE` a second.
Samples = NDArray[np.float32]

#: The loudness that the recogniser is given, as a share of full scale.
LEVEL = 0.12
#: Transcripts that are kept in the running. More gain little, and each costs time.
BEAMS = 4
#: The next pieces that are weighed for each, and how much less likely than the best they may sound, in nats.
CANDIDATES, FAINTEST = 10, 9.0
#: The same for an ending. Stopping short spares a text all that its further words would cost.
FAINTEST_END = 1.5
#: Nats by which a transcript that goes on may trail the best that has ended, since likely words gain.
HOPE = 4.0
#: Pieces a second that nobody outruns. It ends a decoder that has fallen into repeating itself.
FASTEST = 8

_START, _END = 1, 2
_CACHES = [
    f"past_key_values.{layer}.{side}.{part}"
    for layer in range(6)
    for side in ("decoder", "encoder")
    for part in ("key", "value")
]


class Inference(Protocol):
    """What is used of ONNX Runtime's `InferenceSession`."""

    def run(self, outputs: None, inputs: Mapping[str, Array], /) -> Sequence[Array]: ...


class _Beam(NamedTuple):
    score: float
    sound: float
    text: str
    last: int
    #: Its row in the decoder's last batch.
    row: int


class Recogniser:
    def __init__(self, encoder: Inference, decoder: Inference, pieces: Sequence[str]) -> None:
        """A piece that starts a word starts with a space."""
        self._encoder, self._decoder, self.pieces = encoder, decoder, pieces
        self._endings = {_END, *(number for number, piece in enumerate(pieces) if piece in ("?", ".", "!"))}
        self._spelling = lru_cache(1)(self._spell)

    def encode(self, samples: Samples) -> Array:
        """At one loudness, however far the speaker sat."""
        level = LEVEL / max(float(samples.std()), 1e-5)
        return self._encoder.run(None, {"input_values": samples[None] * np.float32(level)})[0]

    def chances(self, encoded: Array, opening: Sequence[int]) -> Array:
        """The probability of every piece at the start, and after each piece of the `opening`."""
        return np.asarray(np.exp(_log_softmax(self._open(encoded, opening)[0][0])))

    def transcribe(
        self, encoded: Array, opening: Sequence[int], expected: Callable[[str, bool], float], names: tuple[str, ...]
    ) -> str:
        """What follows the `opening`.

        `expected` gives the nats that a text gains or loses by its wording, given whether it is complete. Pieces of
        the `names` are always weighed, since the recogniser may never have met them.
        """
        spelling = self._spelling(names)
        logits, caches = self._open(encoded, opening)
        beams, best = [_Beam(0, 0, "", _START, 0)], _Beam(-np.inf, 0, "", _END, 0)
        for _ in range(FASTEST * (1 + encoded.shape[1] // 40)):
            grown = []
            for row, (beam, chances) in enumerate(zip(beams, _log_softmax(logits[:, -1]), strict=True)):
                near = np.flatnonzero(chances > chances.max() - FAINTEST)
                word = beam.text.rpartition(" ")[2].lower()
                likeliest = near[np.argsort(-chances[near])[:CANDIDATES]].tolist()
                for piece in {*likeliest, *spelling.get("", ()), *spelling.get(word, ())}:
                    if piece in self._endings and chances[piece] < chances.max() - FAINTEST_END:
                        continue
                    text, sound = beam.text + self.pieces[piece], beam.sound + float(chances[piece])
                    complete = piece == _END
                    longer = _Beam(sound + expected(text, complete), sound, text, piece, row)
                    if complete:
                        best = max(best, longer)
                    else:
                        grown.append(longer)
            # Of those that differ only in capitals, the likeliest stands for all.
            distinct = {beam.text.lower(): beam for beam in sorted(grown)}
            beams = [beam for beam in sorted(distinct.values(), reverse=True)[:BEAMS] if beam.score > best.score - HOPE]
            if not beams:
                break
            rows = [beam.row for beam in beams]
            caches = {name: cache[rows] if "decoder" in name else cache for name, cache in caches.items()}
            logits, grown_caches = self._decode(encoded[:, :1], [[beam.last] for beam in beams], caches)
            caches |= {name: cache for name, cache in grown_caches.items() if "decoder" in name}
        return best.text.lstrip(" ,.!?:;-").rstrip(" ,.!:;-")

    def _spell(self, names: tuple[str, ...]) -> dict[str, list[int]]:
        """For each beginning of a name, the pieces that go on with it."""
        going_on: dict[str, list[str]] = defaultdict(list)
        for written in (f" {name.capitalize()}" for name in names):
            for start, end in combinations(range(len(written) + 1), 2):
                if start != 1 and end != 1:
                    going_on[written[start:end]].append(written[1:start].lower())
        spelling = defaultdict(list)
        for number, piece in enumerate(self.pieces):
            for beginning in going_on.get(piece, ()):
                spelling[beginning].append(number)
        return spelling

    def _open(self, encoded: Array, opening: Sequence[int]) -> tuple[Array, dict[str, Array]]:
        return self._decode(encoded, [[_START, *opening]], dict.fromkeys(_CACHES, np.zeros((1, 8, 0, 36), np.float32)))

    def _decode(
        self, encoded: Array, pieces: list[list[int]], caches: dict[str, Array]
    ) -> tuple[Array, dict[str, Array]]:
        inputs = {
            "input_ids": np.array(pieces, np.int64),
            "encoder_hidden_states": encoded,
            "use_cache_branch": np.array([caches[_CACHES[0]].size > 0]),
        }
        logits, *present = self._decoder.run(None, inputs | caches)
        return logits, dict(zip(_CACHES, present, strict=True))


def _log_softmax(logits: Array) -> Array:
    shifted = logits - logits.max(-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(-1, keepdims=True)))
