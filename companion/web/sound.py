"""Takes the page's messages of sound to a listener, wherever that runs. Nothing of them is kept."""

from base64 import b64decode

import numpy as np

from companion.hearing import Attention, Heard
from companion.hearing.listener import Listener
from companion.hearing.recogniser import Samples
from companion.web.messages import Message, flag, parsed, several, text, whole


def _samples(encoded: str) -> Samples:
    return np.asarray(np.frombuffer(b64decode(encoded, validate=True), "<i2") / 2**15, np.float32)


class SoundStream:
    def __init__(self, listener: Listener) -> None:
        self._listener, self._name = listener, ""

    def hear(self, message: Message) -> list[Heard]:
        """A page names its stream anew each time it opens the microphone. Raises `Refusal`."""
        name, samples = message.get("stream", text), message.get("sound", parsed(_samples))
        attention = Attention(message.get("names", several(text)), message.get("invitation", whole))
        if name != self._name:
            self._name = name
            self._listener.forget()
            return [Heard("ready")]
        return list(self._listener.hear(samples, attention, speaking=message.get("speaking", flag)))
