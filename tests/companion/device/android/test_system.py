import sys
from pathlib import Path
from types import SimpleNamespace

from companion.device import Battery, Voice, battery, can_listen, data_folder, dictate, keep_awake


def test_games_are_kept_beside_the_code_that_an_update_replaces(tablet):
    assert data_folder() == Path("/data/app/files/games")


def test_the_battery_is_read_if_there_is_one(tablet):
    assert battery() == Battery(15, charging=False)
    tablet.level = -(2**31)
    assert battery() is None


def test_the_screen_is_kept_on_and_let_go(tablet, monkeypatch):
    window = SimpleNamespace()
    monkeypatch.setitem(sys.modules, "kivy.base", SimpleNamespace(EventLoop=SimpleNamespace(window=window)))
    keep_awake()
    assert (tablet.flags, window.allow_screensaver) == (0x80, False)
    keep_awake(False)
    assert (tablet.flags, window.allow_screensaver) == (0, True)


def test_one_engine_speaks_everything_once_it_has_started(tablet):
    voice = Voice()
    voice.say("Blue has a Sequence")
    voice.say("Blue wins")
    (engine,) = tablet.engines
    engine.finish_starting()
    assert [tablet.spoken.get(timeout=10) for _ in range(2)] == ["Blue has a Sequence", "Blue wins"]


def test_a_question_is_heard_offline_after_the_permission(tablet):
    heard = []
    assert can_listen()
    dictate(heard.append)
    tablet.answer(True)
    (recognizer,) = tablet.recognizers
    recognizer.hear("whose turn is it", "who's tern is it")
    recognizer.listener.onError(5)
    assert heard == ["whose turn is it"]
    assert recognizer.destroyed
    assert recognizer.extras["android.speech.extra.PREFER_OFFLINE"]


def test_refusal_and_silence_both_end_the_listening(tablet):
    heard = []
    dictate(heard.append)
    tablet.answer(False)
    dictate(heard.append)
    tablet.answer(True)
    tablet.recognizers[0].listener.onError(6)
    assert "may not use the microphone" in str(heard[0])
    assert heard[1:] == [""]
