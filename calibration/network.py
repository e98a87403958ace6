"""Runs the small networks in `assets/models`."""

import threading

import cv2
import numpy as np
from numpy.typing import NDArray

from assets import FOLDER

Singles = NDArray[np.float32]


class Network:
    """Loaded on first use, and safe to share between threads."""

    def __init__(self, name: str) -> None:
        self.path = FOLDER / "models" / f"{name}.onnx"
        self._net: cv2.dnn.Net | None = None
        self._lock = threading.Lock()

    def run(self, **inputs: Singles) -> Singles:
        with self._lock:
            if self._net is None:
                # From bytes, because OpenCV can't open a path with accents on Windows.
                self._net = cv2.dnn.readNetFromONNX(np.frombuffer(self.path.read_bytes(), np.uint8))
            for name, value in inputs.items():
                self._net.setInput(value, name)
            return np.array(self._net.forward(), np.float32)


def softmax(logits: Singles) -> NDArray[np.float64]:
    odds = np.exp(logits.astype(np.float64) - logits.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
