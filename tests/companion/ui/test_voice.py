"""The app listening: the real recogniser hears recordings, while the real tracker watches a drawn game."""

import queue

import pytest

from companion.presenter.listening import LISTENING, NOTHING_HEARD, WAITING
from tests.companion.hearing.sounds import silence, sound
from tests.companion.ui.lens import Lens
from tests.companion.ui.tour import board_with
from vision.drawn.steps import Put, Wait


class Room:
    """Stands in for the microphone."""

    def __init__(self):
        self.sounds, self.open = queue.SimpleQueue(), 0

    def record(self, speaking):
        self.open += 1
        try:
            while True:
                try:
                    yield self.sounds.get(timeout=0.05), speaking()
                except queue.Empty:
                    yield silence(0), False
        finally:
            self.open -= 1


@pytest.fixture
def room(open_app, monkeypatch):
    room = Room()
    monkeypatch.setattr("companion.device.record", room.record)
    return room


def test_it_follows_a_game_answers_a_spoken_question_about_it_and_obeys(open_app, voice, room):
    lens = Lens(Wait(1), Put("B", "E6"), start=board_with(blue="B9 C8 D7", green="G3 G4 G5"))
    tablet = open_app(lens)
    tablet.watch(lens, lambda: tablet.view.moves)
    tablet.tap_moment_away()
    assert not room.open
    tablet.tap("Menu", "Settings", "Hands-free", "Back")
    tablet.wait(lambda: WAITING in tablet.words())
    room.sounds.put(sound("winning", 1, "score", 1.5))
    tablet.wait(lambda: "How many" in voice.said[-1])
    assert (tablet.screen, "? 1. " in voice.said[-1], tablet.layout_faults()) == ("ask", True, [])
    room.sounds.put(sound("undo", 2))
    tablet.wait(lambda: voice.said[-1].startswith("Undone."))
    assert not tablet.view.moves

    tablet = open_app()
    tablet.wait(lambda: WAITING in tablet.words())
    tablet.tap(WAITING)
    tablet.wait(lambda: not room.open)


def test_a_missing_microphone_is_named(tablet):
    tablet.tap("Ask", "Ask aloud")
    tablet.wait(lambda: tablet.says("There is no microphone."))


def test_android_s_recogniser_is_behind_the_same_button(tablet, voice, monkeypatch):
    waiting = []
    monkeypatch.setattr("companion.device.dictate", lambda heard: heard and waiting.append(heard))
    tablet.tap("Ask")
    monkeypatch.setattr("companion.device.is_android", lambda: True)
    for words, outcome in (("", lambda: tablet.says(NOTHING_HEARD)), ("do we use the jokers", lambda: voice.said)):
        tablet.tap("Ask aloud")
        tablet.wait(lambda: waiting and LISTENING in tablet.words())
        waiting.pop()(words)
        tablet.wait(outcome)
    assert "? No. " in voice.said[0]
