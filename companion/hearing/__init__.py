"""From the table's sound to the words that were said to the app. It knows nothing of the game but its phrases.

`listener` is the door, and runs in the browser too. `models` and `recordings` need a computer.
"""

from typing import Literal, NamedTuple

#: Samples a second.
RATE = 16000
#: What a `Listener` is made from.
MODEL_FILES = ("encoder.onnx", "encoder.weights", "decoder.onnx", "decoder.weights", "detector.onnx", "pieces.json")


HeardKind = Literal["call", "name", "request", "overlap", "reply", "lapse", "fetching", "ready", "failed"]


class HearingError(Exception):
    """Its message is a sentence for the players."""


class Attention(NamedTuple):
    """What to listen for, besides "Hey referee"."""

    names: tuple[str, ...] = ()
    #: Each new number but 0 lets people speak without those words, for some seconds after the app's own voice.
    invitation: int = 0


class Heard(NamedTuple):
    #: "call": someone has said "Hey referee", and a "request" will follow. "name": they said no more, so far.
    #: "request": what they said to the app, if anything. "overlap": the same, mixed with the app's own voice.
    #: "reply": what anyone said during an invitation. "lapse": its time is up.
    #: Whoever runs the listener adds "fetching" with the percentage, "ready", and "failed" with a sentence.
    kind: HeardKind
    words: str = ""
    invitation: int = 0
