"""Finds what is said to the app in a stream of sound. Its only clock is the sound itself.

Wherever a voice starts, the recogniser is asked how likely it is to open with "Hey referee". Only then, or when the app
has invited it, are words written down.
"""

import json
import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from companion.hearing import Attention, Heard
from companion.hearing.phrases import PhraseModel, words_in
from companion.hearing.recogniser import Array, Inference, Recogniser, Samples
from companion.hearing.track import FRAME, SoundTrack, frames_in

#: The recogniser's pieces for "Hey, referee".
HEY, COMMA, REF, EREE = 18637, 29892, 2143, 23987
#: Log probabilities of those words. From the first it is a call, from the second if a pause or familiar words follow,
#: and from the third if a question does. "Hey Jeffrey" comes just under that.
SURE, LIKELY, POSSIBLE = -2.0, -6.0, -7.5
#: Nats for each word, by the phrase model. Most requests have more, and most other talk less.
FAMILIAR = 1.2
#: Frames after which a call has been followed by words, and the nats against writing down none.
WORDY, WORDLESS = frames_in(2.6), 20
#: Frames that the recogniser gets before a voice starts, after that to judge a call, and that the call itself takes.
LEAD, OPENING, CALL = frames_in(0.13), frames_in(1.8), frames_in(0.7)
#: Frames of silence that are added, since the recogniser does worse with sound that starts or stops abruptly.
PADDING = frames_in(0.35)
#: Frames of a pause: after which the words are written down, after which a question is over, and anything else.
BREATH, AFTER_QUESTION, AFTER_ANYTHING = frames_in(0.26), frames_in(0.5), frames_in(0.9)
#: Decibels under a speaker's own level: at which they are silent, and at which others may be talking on. The end of
#: a sentence is often that much quieter too, but not for long.
SILENT, QUIETER = 17.0, 10.0
#: Frames that a request may last, and that someone has to start one after a bare call or an invitation.
LONGEST, PATIENCE = frames_in(12), frames_in(8)
#: Frames for which the app's own voice rings on.
RINGING = frames_in(0.25)

#: A sentence that comes after a question without a pause is mostly somebody else.
_AFTER_THE_QUESTION = re.compile(r"^((?:\S+ ){2,}?\S+\?) (?!And |Or |What about |How about )(?:\S+ ){3}.*")


@dataclass
class _Phrase:
    start: int
    #: The log probability that it opens with "Hey referee", or None if it needn't.
    call: float | None
    #: The words so far, and the frame up to which they go.
    words: str = ""
    written: int = 0
    #: Whether a call is taken to be one, with all that followed it.
    meant: bool = True


class Listener:
    """It keeps the last seconds of sound and nothing else."""

    def __init__(self, network: Callable[[str], Inference], pieces: str, phrases: bytes) -> None:
        """`network` opens one of `MODEL_FILES`, `pieces` is the last of them, and `phrases` is `PHRASES`."""
        self._recogniser = Recogniser(network("encoder.onnx"), network("decoder.onnx"), json.loads(pieces))
        self._detector, self._phrases = network("detector.onnx"), PhraseModel(phrases)
        self.forget()
        # A browser compiles code as it is first used, which the first question would otherwise wait for.
        self._write(_Phrase(0, SURE), 2 * OPENING)

    def forget(self) -> None:
        """For sound that doesn't go on from the last."""
        self._track = SoundTrack(self._detector, LONGEST + 2 * OPENING)
        self._attention = Attention()
        self._phrase: _Phrase | None = None
        #: Where voices started that have yet to be judged, the last such frame, and the last with the app's own voice.
        self._onsets: deque[int] = deque()
        self._onset = self._own = -PATIENCE
        #: The frame up to which a bare call waits for its request, and an invitation for a reply.
        self._called_until = self._invited_until = 0

    def hear(self, samples: Samples, attention: Attention, *, speaking: bool = False) -> Iterator[Heard]:
        """`speaking` says that the app's own voice may be in these samples."""
        if attention.invitation != self._attention.invitation:
            self._invited_until = self._track.end + PATIENCE if attention.invitation else 0
            if self._phrase and self._phrase.call is None and not self._called_until:
                self._phrase = None
        self._attention = attention
        for at in range(0, len(samples), BREATH * FRAME):
            for frame in self._track.add(samples[at : at + BREATH * FRAME]):
                if speaking:
                    self._own = frame + RINGING
                    self._invited_until = self._invited_until and frame + PATIENCE
                yield from self._step(frame + 1)

    def requests(self, recording: Iterable[Samples], attention: Attention) -> Iterator[str]:
        """All that is said to the app in a recording."""
        self.forget()
        for samples in recording:
            yield from (it.words for it in self.hear(samples, attention) if it.kind == "request" and it.words)

    def _step(self, now: int) -> Iterator[Heard]:
        if (onset := now - BREATH) > self._onset + LEAD and self._track.starts_at(onset, now):
            self._onset = onset
            self._onsets.append(onset)
            if not self._phrase and (self._called_until or self._invited_until) and onset > self._own:
                self._phrase = _Phrase(onset, None)
        if self._onsets and now >= self._onsets[0] + OPENING:
            yield from self._judge(self._onsets.popleft(), now)
        if self._phrase:
            yield from self._follow(self._phrase, now)
        elif 0 < self._called_until < now:
            self._called_until = 0
            yield Heard("request")
        elif 0 < self._invited_until < now:
            self._invited_until = 0
            yield Heard("lapse", invitation=self._attention.invitation)

    def _judge(self, onset: int, now: int) -> Iterator[Heard]:
        earlier = self._phrase.call if self._phrase and self._phrase.call is not None else POSSIBLE
        if earlier >= SURE or self._track.voiced(onset, onset + CALL) < CALL // 2:
            return
        if (call := self._call_in(self._encoded(onset, now, after=PADDING))) > earlier:
            self._phrase = _Phrase(onset, call)
            if call >= SURE:
                yield Heard("call")

    def _follow(self, phrase: _Phrase, now: int) -> Iterator[Heard]:
        def paused(frames: int, drop: float) -> bool:
            return now - frames > phrase.start + 2 and self._track.has_paused(phrase.start, now - frames, now, drop)

        over = now - phrase.start >= LONGEST or paused(AFTER_ANYTHING, QUIETER)
        if not (over or paused(BREATH, SILENT)):
            return
        # The words are written down during the pause, so that the answer is ready when that has been long enough.
        if not (phrase.written and paused(now - phrase.written + BREATH, SILENT)):
            self._write(phrase, now)
        if over or (phrase.words.endswith("?") and paused(AFTER_QUESTION, SILENT)):
            self._phrase = None
            yield from self._conclude(phrase, now)

    def _write(self, phrase: _Phrase, now: int) -> None:
        encoded = self._encoded(phrase.start, now, before=PADDING)
        names = tuple(words_in(" ".join(self._attention.names)))
        expected, wordless = self._phrases.expecting(names), WORDLESS * (now - phrase.start > WORDY)

        def gain(text: str, complete: bool) -> float:
            return expected(text, complete) - wordless * (complete and not words_in(text))

        words = self._recogniser.transcribe(encoded, [] if phrase.call is None else [HEY, REF, EREE], gain, names)
        phrase.words, phrase.written = _AFTER_THE_QUESTION.sub(r"\1", words), now
        if phrase.call is not None and phrase.call < SURE:
            familiar = expected(phrase.words, True) > FAMILIAR * (1 + len(words_in(phrase.words)))
            phrase.meant = phrase.words.endswith("?") or (phrase.call >= LIKELY and (familiar or not phrase.words))

    def _call_in(self, encoded: Array) -> float:
        chances = self._recogniser.chances(encoded, [HEY, COMMA, REF])
        name = (chances[1, REF] + chances[1, COMMA] * chances[2, REF]) * chances[3, EREE]
        return math.log(chances[0, HEY] * name + 1e-30)

    def _conclude(self, phrase: _Phrase, now: int) -> Iterator[Heard]:
        words = phrase.words
        if phrase.call is None and not self._called_until:
            if words and self._own < phrase.start:
                yield Heard("reply", words, self._attention.invitation)
        elif phrase.meant:
            self._onsets.clear()
            self._called_until = 0 if words else now + PATIENCE
            yield Heard("name" if not words else "overlap" if self._own > phrase.start + CALL else "request", words)

    def _encoded(self, start: int, end: int, *, before: int = 0, after: int = 0) -> Array:
        return self._recogniser.encode(np.pad(self._track.samples(start - LEAD, end), (before * FRAME, after * FRAME)))
