import pickle

from companion.answers import Answer, Choice, Topic
from companion.game import Colour, Space
from companion.presenter.asking import PRIVATE_SECONDS
from companion.presenter.blocks import Text
from companion.presenter.pages.lookup import IDLE
from companion.table import Cause, Settings
from tests.companion.web.games import look_away, play, show

FOUR = Settings(players=4, names=("Ann", "Bo", "Cy", "Di"), dealer=3)


def reply(device):
    return next((text.text for text in device.all(Text) if text.style == "lead"), None)


def scripted(device, *answers):
    """Gives these answers in turn, and returns the list of what each job was told."""
    told, waiting = [], list(answers)
    device.host.later = lambda job, done: (told.append(pickle.loads(pickle.dumps(job)).keywords), done(waiting.pop(0)))
    return told


def answer(text, **more):
    return Answer("Asked?", Topic.TURN, None, text, **more)


def test_whose_turn_agrees_with_the_banner_before_the_first_move(table, tablet):
    table.configure(Settings(players=4, names=FOUR.names, dealer=0))
    assert tablet.headline == "Bo to play"
    tablet.tap("Ask")
    tablet.type("question", "Whose turn is it?")
    assert "Bo" in reply(tablet) and tablet.said == [reply(tablet)]


def test_names_reach_the_answer_seat_by_seat(table, tablet):
    table.configure(FOUR)
    play(table, "D7")
    told = scripted(tablet, answer("Yes."))
    tablet.tap("Ask")
    tablet.type("question", "Can Cy take it?")
    assert [(seat.name, seat.side) for seat in told[0]["seats"]] == list(
        zip(FOUR.names, [Colour.BLUE, Colour.GREEN] * 2, strict=True)
    )
    assert (told[0]["to_play"], told[0]["movers"], told[0]["asker"]) == (1, [0], None)


def test_a_private_answer_is_silent_and_clears_itself(table, tablet):
    play(table, "D6 I5")
    tablet.tap("Ask")
    tablet.type("question", "Is the 7 of hearts dead?")
    tablet.wait(PRIVATE_SECONDS - 0.1)
    assert "dead" in reply(tablet) and len(tablet.screen.stage.lit) == 2
    tablet.wait(0.2)
    assert ("hearts" in tablet.text, tablet.screen.stage.lit, tablet.said) == (False, frozenset(), [])


def test_a_found_card_clears_itself_and_the_screen_gives_way_to_the_game(table, tablet):
    play(table, "D7")
    tablet.tap("Cards", "♣", "Q")
    assert "queen of clubs" in reply(tablet)
    tablet.wait(PRIVATE_SECONDS)
    assert (reply(tablet), tablet.screen.name, tablet.said) == (None, "find", [])
    tablet.wait(IDLE)
    assert tablet.screen.name == "game"


def test_only_an_answer_about_the_position_ends_with_it(table, tablet):
    scripted(tablet, answer("Five."), answer("Blue.", about_position=True), answer("Green.", about_position=True))
    tablet.tap("Ask")
    tablet.type("question", "How many make a Sequence?")
    play(table, "D7")
    assert reply(tablet) == "Five."
    tablet.type("question", "Who moved last?")
    assert reply(tablet) == "Blue."
    play(table, "D8", Colour.GREEN)
    assert reply(tablet) is None
    tablet.tap("Ask again")
    assert reply(tablet) == "Green."


def test_what_is_read_off_the_game_says_when_the_board_may_be_otherwise(table, tablet):
    play(table, "B9 G2 C8 G3 D7 G4 E6")
    chips = table.view().chips
    show(table, chips)
    tablet.tap("Undo", "Ask")
    show(table, chips)
    for question, doubted in (("Does blue have a sequence?", True), ("Who deals?", False)):
        tablet.type("question", question)
        assert ("The camera sees" in tablet.text, "The camera sees" in tablet.said[-1]) == (doubted, doubted)
    table.redo()
    tablet.presenter.back()
    tablet.tap("Cards", "♥", "7")
    assert "camera" not in tablet.text
    show(table, chips, unread={Space.parse("D6"): Cause.GLARE})
    assert "can't read the 7 of hearts" in tablet.text
    look_away(table, "")
    assert "can't see the board" in tablet.text


def test_an_answer_that_arrives_after_the_position_has_changed_is_never_shown(table, tablet):
    jobs = []
    tablet.host.later = lambda _, done: jobs.append(done)
    tablet.tap("Ask")
    tablet.type("question", "Who moved last?")
    play(table, "D7")
    jobs[0](answer("Nobody.", about_position=True))
    assert (reply(tablet), tablet.said, len(jobs)) == ("Looking it up…", [], 2)
    jobs[1](None)
    assert "Ask again" in tablet.offers


def test_an_ask_back_is_answered_by_a_choice_and_by_a_tap_on_a_chip(table, phone):
    play(table, "D7 E7")
    sides = tuple(Choice(side.capitalize(), (), side) for side in (Colour.BLUE, Colour.GREEN))
    replies = (
        answer("Which side?", asks="side", choices=sides),
        answer("Which chip?", asks="chip"),
        answer("Yes."),
        answer("No."),
    )
    told = scripted(phone, *replies)
    phone.tap("Ask")
    phone.type("question", "Can I take that?")
    phone.tap("Green")
    phone.tap_spaces("D7")
    assert (told[2]["asker"], told[2]["pointed"], reply(phone)) == (Colour.GREEN, (Space.parse("D7"),), "Yes.")
    phone.type("question", "Are we ahead?")
    assert (told[3]["asker"], told[3]["pointed"]) == (Colour.GREEN, ())


def test_a_real_ask_back_is_settled_by_a_tap_on_the_chip(table, tablet):
    play(table, "B9 G2 C8 G3 D7 G4 E6")
    tablet.tap("Ask")
    for code, verdict in (("C8", "Yes."), ("G3", "No.")):
        tablet.type("question", "Is that chip locked?")
        tablet.tap_spaces(code)
        assert reply(tablet).startswith(verdict)


def test_a_phone_follows_its_owner_to_another_seat(table, phone):
    table.configure(FOUR)
    told = scripted(phone, answer("No."))
    phone.tap("Ask", "Whose phone?", "Bo")
    table.rematch(Settings(players=4, names=("Ann", "Cy", "Bo", "Di")))
    phone.type("question", "Are we ahead?")
    assert told[0]["asker"] == 2


def test_the_rulebook_starts_with_the_goal_and_can_be_read_to_its_end(phone):
    phone.tap("Menu", "Rulebook", "Read from the start")
    assert "goal" in reply(phone)
    titles = [phone.screen.title]
    while "Next" in phone.offers:
        phone.tap("Next")
        titles.append(phone.screen.title)
    phone.tap("Done")
    assert titles == phone.offers[:-1]


def test_a_look_up_that_fails_is_offered_again_and_logged_without_the_question(tablet, monkeypatch, caplog):
    def fail(question, *_, **__):
        raise KeyError(question)

    monkeypatch.setattr("companion.presenter.asking.answer", fail)
    tablet.tap("Ask")
    tablet.type("question", "Is my 7 of hearts dead?")
    assert "Ask again" in tablet.offers and "KeyError" in caplog.text and "hearts" not in caplog.text
