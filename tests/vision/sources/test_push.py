import threading

import numpy as np

from vision.frames import Outage
from vision.sources import PushSource, push


def plain(level):
    return np.full((4, 4, 3), level, np.uint8)


def test_only_the_newest_frame_is_kept():
    source = PushSource()
    for level in range(5):
        source.push(plain(level))
    assert next(source.frames()).pixels[0, 0, 0] == 4
    assert source.frames_read == 5


def test_silence_is_reported_again_and_again_until_frames_return(monkeypatch):
    monkeypatch.setattr(push, "STALL_AFTER", 0.02)
    monkeypatch.setattr(push, "REPORT_EVERY", 0.01)
    source = PushSource("Gone.")
    frames = source.frames()
    first, second = next(frames), next(frames)
    source.push(plain(1))
    frame = next(frames)
    assert (first.reason, second.reason) == ("Gone.", "Gone.")
    assert 0.02 <= first.time < second.time <= frame.time
    assert frame.pixels.any()


def test_a_failure_gives_its_own_reason():
    source = PushSource()
    source.fail("Not allowed.")
    outage = next(source.frames())
    assert isinstance(outage, Outage)
    assert outage.reason == "Not allowed."


def test_closing_from_another_thread_ends_the_wait(monkeypatch):
    monkeypatch.setattr(push, "STALL_AFTER", 60)
    source = PushSource()
    threading.Timer(0.02, source.close).start()
    assert list(source.frames()) == []


def test_an_offered_frame_is_converted_only_if_it_will_be_looked_at(monkeypatch):
    source, converted = PushSource(), []
    for number in range(30):
        monkeypatch.setattr(PushSource, "clock", number / 30)
        source.offer(lambda number=number: converted.append(number) or np.zeros((2, 2, 3), np.uint8))
    assert (converted, source.frames_read) == (list(range(0, 30, 3)), 30)
    assert next(source.frames()).time == 27 / 30
