from contextlib import closing
from unittest import mock

import numpy as np
import pytest

from companion.device import record
from companion.hearing import HearingError

miniaudio = pytest.importorskip("miniaudio")


def plug_in(monkeypatch, level, blocks):
    device = mock.Mock()
    device.start = lambda collector: [collector.send(np.full(9, level, np.float32).tobytes()) for _ in range(blocks)]
    monkeypatch.setattr(miniaudio, "CaptureDevice", lambda *_, **__: device)
    return device


def test_it_gives_its_sound_until_it_is_closed(monkeypatch):
    device = plug_in(monkeypatch, 0.5, 2)
    with closing(record(lambda: True)) as blocks:
        samples, speaking = next(blocks)
    assert (samples.tolist(), speaking, device.close.called) == ([0.5] * 9, True, True)


def test_one_that_is_missing_or_gives_only_zeros_is_named(monkeypatch):
    device = plug_in(monkeypatch, 0, 99)
    with pytest.raises(HearingError, match="gives no sound"):
        next(record(bool))
    assert device.close.called
    monkeypatch.setattr(miniaudio, "CaptureDevice", mock.Mock(side_effect=miniaudio.MiniaudioError))
    with pytest.raises(HearingError, match="No microphone"):
        next(record(bool))
