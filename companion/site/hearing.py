"""The listener in the question worker, over the ONNX Runtime of `scripts/networks.js`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from companion.hearing.listener import Listener
from companion.hearing.recogniser import Array
from companion.web.messages import Message
from companion.web.sound import SoundStream


class _BrowserInference:
    def __init__(self, network: Any) -> None:
        self._network = network

    def run(self, _outputs: None, inputs: Mapping[str, Array], /) -> Sequence[Array]:
        shapes = self._network.run(json.dumps(list(inputs)), *map(np.ascontiguousarray, inputs.values()))
        outputs = [np.empty(shape, np.float32) for shape in json.loads(shapes)]
        self._network.collect(*outputs)
        return outputs


class Hearing:
    def __init__(self, network: Any, pieces: str, phrases: Any) -> None:
        """`network` gives each of those that JavaScript has opened, by its file's name."""
        self._stream = SoundStream(Listener(lambda name: _BrowserInference(network(name)), pieces, phrases.to_bytes()))

    def hear(self, message: str) -> str:
        return json.dumps(self._stream.hear(Message(json.loads(message))))
