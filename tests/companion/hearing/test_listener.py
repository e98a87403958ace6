import numpy as np
import pytest

from companion.hearing import RATE, Attention
from companion.hearing.models import load_listener
from companion.hearing.phrases import words_in
from tests.companion.hearing.sounds import silence, sound

SCORE = "how many sequences does blue have"


@pytest.fixture(scope="module")
def listener():
    return load_listener()


@pytest.fixture
def hear(listener):
    def hear(samples, *, names=(), invitation=0, speaking=False, block=RATE):
        blocks = (samples[at : at + block] for at in range(0, len(samples), block))
        news = (it for each in blocks for it in listener.hear(each, Attention(names, invitation), speaking=speaking))
        return [(it.kind, " ".join(words_in(it.words))) for it in news if it.kind != "call"]

    listener.forget()
    return hear


@pytest.mark.parametrize(("gain", "block"), [(1, 1536), (0.05, 10 * RATE), (4, 333)])
def test_a_question_is_heard_however_loud_and_however_it_is_cut_up(hear, gain, block):
    assert hear(np.clip(gain * sound(0.3, "score", 1.5), -1, 1), block=block) == [("request", SCORE)]


def test_a_question_is_heard_through_echo_and_other_talk(hear):
    asked, random = sound("winning", 0.6, "jack", 0.7, "winning", 2), np.random.default_rng(0)
    echo = 0.02 * random.normal(size=RATE // 4) * 1000 ** -np.linspace(0, 1, RATE // 4)
    room = asked + np.convolve(asked, echo)[: len(asked)] + 0.1 * np.resize(sound("winning"), len(asked))
    assert hear(room.astype(np.float32)) == [("request", "can a two eyed jack take a chip off the board")]


def test_talk_of_referees_and_sequences_is_not_written_down(hear):
    assert hear(sound("talk", 0.5, "winning", 0.5, "yes", 2)) == []


def test_the_question_may_follow_the_name_after_a_pause_but_not_for_ever(hear):
    assert hear(sound("name", 2.5, "winning", 1.5)) == [("name", ""), ("request", "who is winning the game")]
    assert hear(sound("name", 11, "winning", 1.5)) == [("name", ""), ("request", "")]


def test_a_rare_name_is_spelled_as_its_player_has_it(hear):
    assert hear(sound("priya", 1.5), names=("Preeya", "Tom")) == [("request", "is it preeyas turn")]


def test_an_invitation_waits_for_the_app_s_own_voice_and_then_lapses(hear):
    assert hear(sound("winning", 9), invitation=1, speaking=True) == []
    assert hear(sound(1, "yes", 9), invitation=1) == [("reply", "yes"), ("lapse", "")]
    assert hear(sound("yes", 2), invitation=1) == []


def test_what_is_mixed_with_its_own_voice_is_no_request(hear):
    assert hear(sound("score"), speaking=True) + hear(silence(1.5)) == [("overlap", SCORE)]
