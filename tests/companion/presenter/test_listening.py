"""A table that talks to the app. The words come as a listener would give them."""

import pytest

from companion.hearing import Heard
from companion.presenter.cues import Hush
from companion.presenter.listening import ANSWER_SECONDS, LISTENING, NOTHING_HEARD, WAITING
from companion.presenter.orders import read_order
from companion.table import Settings, Table
from tests.companion.presenter.device import Device, Lens
from tests.companion.table.stage import BLUE, GREEN, SEATS, Stage, at
from tests.companion.web.games import play

FOUR = Settings(players=4, names=("Tom", "Maria", "Grandma Jo", "Priya"), dealer=3)


class Microphone(Lens):
    can_listen = can_wait_for_name = True
    attention = None

    def listen(self, attention):
        self.attention = attention


class Talker(Device):
    def __init__(self, table, **options):
        super().__init__(table, **options)
        self.host = self.presenter.host = Microphone()

    @property
    def attention(self):
        return self.screen and self.host.attention

    def hear(self, kind, words=""):
        """Gives what the app says to it."""
        before = len(self.said)
        self.presenter.hear(Heard(kind, words, self.attention.invitation if kind in ("reply", "lapse") else 0))
        return " ".join(self.said[before:])

    def request(self, words):
        self.hear("call")
        return self.hear("request", words)

    def hands_free(self):
        self.tap("Menu", "Settings", "Hands-free")
        self.presenter.back()
        self.hear("ready")
        return self


@pytest.fixture
def tablet(table):
    table.configure(FOUR)
    return Talker(table)


def test_the_button_opens_the_microphone_for_one_question_which_is_answered_aloud(tablet):
    tablet.tap("Ask")
    assert (tablet.attention, "microphone" in tablet.text) == (None, False)
    tablet.tap("Ask aloud")
    tablet.hear("fetching", "40%")
    assert "Downloading the speech model: 40%" in tablet.text
    tablet.hear("ready")
    assert LISTENING in tablet.text
    said = tablet.hear("reply", "do we use the jokers")
    assert "jokers" in said.partition("? No. ")[0]
    assert ("No" in tablet.text.splitlines(), tablet.attention) == (True, None)

    tablet.tap("Ask aloud")
    tablet.hear("ready")
    tablet.hear("lapse")
    assert (tablet.toast, tablet.attention) == (NOTHING_HEARD, None)


def test_every_screen_shows_that_it_listens_and_can_stop_it_and_a_phone_never_does(table, tablet):
    tablet.hands_free()
    for step in ("Menu", "Rulebook", WAITING):
        assert (WAITING in tablet.text, tablet.attention.names) == (True, FOUR.names)
        tablet.tap(step)
    assert (tablet.attention, tablet.hear("request", "undo")) == (None, "")
    phone = Talker(table, in_charge=False)
    phone.host.hands_free = True
    phone.tap("Ask")
    assert (phone.attention, "Ask aloud" in phone.offers) == (None, False)


def test_a_failure_is_shown_and_said_and_typing_still_works(tablet):
    assert tablet.hands_free().hear("failed", "No microphone.") == "No microphone."
    tablet.tap("Ask")
    tablet.type("question", "do we use the jokers")
    assert (tablet.attention, {"No", "No microphone."} <= set(tablet.text.splitlines())) == (None, True)
    tablet.tap("Try again")
    assert tablet.attention


def test_the_game_comes_back_after_a_spoken_answer(table, tablet):
    assert "Tom" in tablet.hands_free().request("whose turn is it")
    assert tablet.screen.name == "ask"
    tablet.wait(ANSWER_SECONDS + 1)
    assert tablet.screen.name == "game"


def test_which_chip_is_answered_without_the_name_and_other_talk_is_dropped(table, tablet):
    play(table, "B9 G2 C8 G3 D7 G4 E6 I8 C2")
    assert tablet.hands_free().request("can green take that blue chip").endswith("Which chip? Name its card.")
    assert (tablet.hear("reply", "pass the crisps"), tablet.hear("reply", "is it my turn")) == ("", "")
    assert "crisps" not in tablet.text
    assert "? No. " in tablet.hear("reply", "the one on the 8 of hearts")
    assert not tablet.attention.invitation


def test_orders_are_said_back_and_can_be_undone(table, tablet):
    play(table, "D7")
    tablet.hands_free()
    assert tablet.request("Undo that, please") == "Undone. There is now no chip on the 8 of hearts. It is Tom's turn."
    assert tablet.request("undo") == "There is nothing to undo."
    assert "a blue chip on the 8 of hearts" in tablet.request("redo")
    assert "Priya" in tablet.request("Prea forgot to draw")
    assert [player.cards for player in table.view().players] == [6, 6, 6, 5]
    assert "Priya" in tablet.request("undo")
    assert (table.view().penalties, len(table.view().moves)) == ((), 1)
    assert tablet.request("blue forgot to draw") == "That could be Tom or Grandma Jo. Say which."


def test_an_order_is_refused_if_a_move_comes_while_it_is_spoken(table, tablet):
    play(table, "D7")
    tablet.hands_free().hear("call")
    table.skip()
    assert "just changed" in tablet.hear("request", "undo")
    assert len(table.view().moves) == 2


def test_a_take_back_and_the_camera_s_word(table, tablet):
    stage = Stage(table=table)
    stage.play("B D7, . D7")
    assert tablet.hands_free().request("that was a take-back").startswith("It was a take-back.")
    assert (table.view().moves, tablet.request("the camera is right")) == ((), "The camera and the app agree.")
    stage.play("B E6")
    tablet.request("undo")
    stage.wait(10)
    assert tablet.said[-1].endswith("Is the camera right?")
    assert (tablet.hear("reply", "undo"), tablet.hear("reply", "yes I think we should eat")) == ("", "")
    assert tablet.hear("reply", "Yes.").startswith("The camera is right. There is now a blue chip")
    assert (stage.moves, tablet.attention.invitation) == ("blue E6", 0)


@pytest.mark.parametrize(("reply", "score"), [("yes", 2), ("no", 1)])
def test_a_doubt_is_settled_without_the_name(reply, score):
    stage = Stage("B A5 B5 C5 D5 E5 F5, G B8 D8 F8")
    tablet = Talker(stage.table).hands_free()
    stage.play("B G5, G J2, B H5, G J4, B I5", pause=4)
    assert (tablet.said[-1], bool(tablet.attention.invitation)) == (stage.view.doubt.message, True)
    assert tablet.hear("reply", reply).startswith(f"That is a {reply}.")
    assert (stage.view.doubt, sum(stage.view.score.values())) == (None, score)
    tablet.request("undo")
    assert stage.view.winner is None


def test_it_asks_for_a_move_that_it_may_have_missed():
    stage = Stage()
    tablet, stage.glare = Talker(stage.table).hands_free(), {at("F4")}
    stage.play("B D7, G E3, B J2")
    stage.hand("G F4", 5, SEATS[GREEN])
    stage.hand("B B2", 5, SEATS[BLUE])
    assert tablet.said[-1] == "Which card did green play?"
    assert "a green chip" in tablet.hear("reply", at("F4").name)
    assert (stage.view.chips[at("F4")], stage.view.missed) == (GREEN, None)


def test_it_asks_who_dealt_once():
    table = Table(Settings(players=4, names=FOUR.names))
    tablet = Talker(table).hands_free()
    assert tablet.said == ["Who dealt?"]
    assert tablet.hear("reply", "Grandma did") == "Grandma Jo dealt. Priya plays next."
    assert tablet.request("undo") == "I have undone who dealt. Who dealt?"
    assert (tablet.hear("lapse"), tablet.attention.invitation, table.view().settings.dealer) == ("", 0, None)
    assert tablet.request("Tom dealt").startswith("Tom dealt.")


def test_it_waits_while_it_is_spoken_to_and_takes_nothing_but_be_quiet_over_its_own_voice(table, tablet):
    tablet.presenter.prefer(call_turns=True)
    tablet.hands_free().hear("call")
    play(table, "D7")
    tablet.wait(2)
    assert tablet.said == []
    assert tablet.hear("request") == "Maria's turn."
    tablet.hear("overlap", "undo")
    assert (len(table.view().moves), LISTENING in tablet.text) == (1, True)
    hushes = len(tablet.cues(Hush))
    tablet.hear("overlap", "be quiet")
    table.skip()
    tablet.wait(2)
    assert (tablet.said, len(tablet.cues(Hush))) == (["Maria's turn."], hushes + 1)


@pytest.mark.parametrize(
    "question",
    [
        "can I undo that",
        "is the camera right",
        "what if Tom forgot to draw",
        "did Tom forget to draw",
        "who forgot to draw",
        "I forgot to draw",
        "Tom forgot to draw what happens",
        "was that a take back",
        "who dealt",
        "who played the 7 of hearts",
        "Henry forgot to draw",
    ],
)
def test_a_question_is_no_order(question):
    assert read_order(question, Table(FOUR).view().players) is None
