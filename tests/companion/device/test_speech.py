import queue
import shutil
import sys
import threading
import wave

import pytest

from companion.device import Voice, speech
from companion.device.speech import MAX_WAITING, ProgramEngine


class SlowEngine:
    """Speaks until it is let go or stopped."""

    def __init__(self):
        self.said, self.ended = queue.SimpleQueue(), threading.Semaphore(0)

    def start(self, text):
        self.said.put(text)
        if text == "broken":
            raise OSError

    def wait(self):
        self.ended.acquire()

    def stop(self):
        self.ended.release()

    def hear(self):
        return self.said.get(timeout=10)


def test_sentences_wait_their_turn_and_the_stalest_are_dropped():
    voice = Voice(engine := SlowEngine())
    voice.say("first")
    assert engine.hear() == "first"
    for number in range(10):
        voice.say(str(number))
    engine.ended.release(MAX_WAITING + 1)
    assert [engine.hear() for _ in range(MAX_WAITING)] == ["6", "7", "8", "9"]


def test_stopping_drops_what_waits():
    voice = Voice(engine := SlowEngine())
    voice.say("first")
    voice.say("dropped")
    assert engine.hear() == "first"
    voice.stop()
    voice.say("later")
    assert engine.hear() == "later"
    engine.stop()


def test_a_voice_outlives_a_failure_and_obeys_no_markup():
    voice = Voice(engine := SlowEngine())
    voice.say("broken")
    voice.say("[[volm 0]]<break/>\x01Zoë\udce9")
    assert engine.hear() == "broken"
    assert engine.hear().split() == ["volm", "0", "break/", "Zoë"]
    engine.stop()


def test_text_reaches_a_program_only_on_its_input(tmp_path):
    script = "import sys; open(sys.argv[1], 'wb').write(repr(sys.argv[2:]).encode() + sys.stdin.buffer.read())"
    engine = ProgramEngine([sys.executable, "-c", script, str(tmp_path / "heard")])
    engine.start("--help; $(小明) wins")
    engine.wait()
    assert (tmp_path / "heard").read_text(encoding="utf-8") == "[]--help; $(小明) wins"


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_espeak_speaks_with_the_apps_options(tmp_path):
    engine = ProgramEngine([*speech._ESPEAK[0], "-w", str(tmp_path / "said.wav")])
    engine.start("--version Zoë completes a Sequence")
    engine.wait()
    with wave.open(str(tmp_path / "said.wav")) as sound:
        assert sound.getnframes() / sound.getframerate() > 1


def test_a_missing_voice_is_no_error(monkeypatch):
    monkeypatch.setenv("PATH", "")
    voice = Voice()
    voice.say("Blue wins")
    voice.stop()
    assert not voice.available
