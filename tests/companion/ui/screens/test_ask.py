import pytest

from companion.answers import lesson
from companion.game import Card, Space


def run_out(tablet, timer):
    assert timer.is_triggered
    timer.timeout = 0
    tablet.settle()


def ask(tablet, question):
    tablet.type("Ask in your own words", question)
    tablet.tap("Ask")
    return tablet.screen.answer


def test_a_question_is_answered_aloud_and_links_to_its_rule(tablet, voice):
    tablet.score_by_touch("D7")
    tablet.tap("Ask")
    answer = ask(tablet, "Can a one-eyed Jack take a chip from a Sequence?")
    assert answer.text.startswith("No")
    assert tablet.says(answer.text)
    assert voice.said == [answer.text]
    tablet.tap(f"Rule: {answer.rule.title}", answer.rule.questions[0])
    assert tablet.screen.answer.question == answer.rule.questions[0]


def test_after_a_removal_the_one_eyed_jack_is_suggested(tablet):
    tablet.score_by_touch("D7 D7")
    tablet.tap("Green takes it with a one-eyed Jack", "Ask", "What does a one-eyed Jack do?")
    assert tablet.screen.answer.topic == "one_eyed_jack"


def test_an_answer_about_a_card_in_hand_lights_up_is_silent_and_clears_itself(tablet, voice):
    tablet.score_by_touch("D7")
    tablet.tap("Ask")
    ask(tablet, "Where can the queen of clubs go?")
    assert tablet.screen.board.scene.lit == set(Card.parse("QC").spaces)
    assert (voice.said, tablet.screen.entry.text) == ([], "")
    run_out(tablet, tablet.screen._forgetting)
    assert not tablet.says("queen")
    assert not tablet.screen.board.scene.lit


def test_an_empty_question_gets_a_reply(tablet):
    tablet.tap("Ask the rules", "Ask")
    assert tablet.says(tablet.screen.answer.text)


def test_a_spoken_question_is_answered_where_the_platform_listens(tablet, monkeypatch):
    tablet.tap("Ask the rules")
    assert "Speak" not in tablet.words()
    heard = iter([None, "do we use the jokers"])
    monkeypatch.setattr("companion.device.can_listen", lambda: True)
    monkeypatch.setattr("companion.device.listen", lambda reply: reply(next(heard)))
    tablet.tap("Back", "Ask the rules", "Speak")
    assert tablet.says("No question was heard")
    tablet.tap("Speak")
    assert tablet.screen.answer.verdict == "no"


def test_finding_a_card_is_silent_and_clears_itself(tablet, voice):
    tablet.score_by_touch("B2 D4")
    tablet.tap("Find card", "5", "♣")
    assert tablet.screen.board.scene.lit == {Space.parse("B2"), Space.parse("D4")}
    assert tablet.says("is dead")
    run_out(tablet, tablet.screen._forgetting)
    assert not (tablet.screen.board.scene.lit or tablet.says("clubs") or voice.said)
    tablet.tap("Dead cards")
    assert tablet.says("5♣")


def test_the_lesson_is_read_aloud_until_it_is_muted(tablet, voice):
    tablet.tap("Learn to play", "Next", "Mute", "Next")
    assert voice.said == [step.text for step in lesson()[:2]]
    assert tablet.screen.step == 2


def test_the_lesson_is_not_cut_off_by_the_screen_that_opens_it(tablet, voice):
    voice.stop = voice.said.clear
    tablet.tap("Ask the rules", "Lesson")
    assert voice.said == [lesson()[0].text]


@pytest.mark.parametrize("button", ["Ask", "Find card"])
def test_a_look_up_that_is_left_alone_gives_way_to_the_game(tablet, button):
    tablet.score_by_touch("D7")
    tablet.tap(button)
    run_out(tablet, tablet.screen._idle)
    assert tablet.says("Green to play")


def test_half_a_question_is_not_left_on_the_screen(tablet):
    tablet.tap("Ask the rules")
    tablet.type("Ask in your own words", "is the 7 of hearts")
    run_out(tablet, tablet.screen._idle)
    assert tablet.screen.entry.text == ""
    tablet.type("Ask in your own words", "is the 7 of hearts")
    tablet.tap("Rulebook", "Back")
    assert tablet.screen.entry.text == ""
