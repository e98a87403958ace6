from companion.answers import parse
from companion.game import Colour, Space
from companion.presenter.asking import PRIVATE_SECONDS
from companion.presenter.blocks import Drawing, Item, Text
from companion.presenter.pages.lookup import IDLE
from companion.table import Cause, Settings
from tests.companion.web.games import lift, look_away, play, show

FOUR = Settings(players=4, names=("Ann", "Bo", "Cy", "Di"), dealer=3)
BLUE_SCORES = "B9 G2 C8 G3 D7 G4 E6"


def shown(device, style):
    return next((text.text for text in device.all(Text) if text.style == style), None)


def reply(device):
    return shown(device, "lead")


def verdict(device, question=None):
    if question:
        device.type("question", question)
    return shown(device, "title")


def test_the_question_is_restated_over_its_verdict_and_spoken_only_on_a_tap(table, tablet, phone):
    table.configure(Settings(players=4, names=FOUR.names, dealer=0))
    for device in (tablet, phone):
        device.tap("Ask")
        device.type("question", "is it bos go now")
        assert [it.text for it in device.all(Text)[:3]] == ["Is it Bo's turn?", "Yes", "It is Bo's turn, for green."]
    assert tablet.said == [] and "Read it out" not in phone.offers
    tablet.tap("Read it out")
    assert tablet.said == ["It is Bo's turn, for green."]


def test_not_what_i_meant_offers_the_next_readings(table, tablet):
    play(table, BLUE_SCORES)
    tablet.tap("Ask")
    tablet.type("question", "is blue winning then")
    first, offered = shown(tablet, "body"), tablet.offers
    tablet.tap("Not what I meant")
    other = next(label for label in tablet.offers if label not in offered)
    tablet.tap(other)
    assert shown(tablet, "body") == other != first and not tablet.all(Item)
    tablet.tap("Not what I meant", first)
    assert verdict(tablet) == "Yes"


def test_follow_ups_follow_and_the_last_few_stay_while_they_are_true_and_no_secret(table, tablet):
    play(table, BLUE_SCORES)
    tablet.tap("Ask")
    tablet.type("question", "Do we use the jokers?", "Is the 7 of hearts dead?", "Does blue have a Sequence?")
    assert verdict(tablet, "and green?") == "No"
    earlier = [("Does blue have a Sequence?", "Yes"), ("Do we use the jokers?", "No")]
    assert [(it.title, it.figure) for it in tablet.all(Item)] == earlier
    play(table, "G5", Colour.GREEN)
    assert [(it.title, it.figure) for it in tablet.all(Item)] == earlier[1:]


def test_which_jack_is_which_is_drawn(tablet):
    tablet.tap("Ask")
    tablet.type("question", "which jack is which?")
    assert [it.caption for it in tablet.all(Drawing)] == ["One-eyed Jack", "Two-eyed Jack"]


def test_it_is_told_of_fouls_penalties_and_tonights_wins(table, tablet):
    table.configure(FOUR)
    play(table, "D7 G3 D8")
    lift(table, "G3")
    table.forgot_draw(1)
    tablet.tap("Ask")
    questions = "Has Bo had a penalty?", "Has Di had a penalty?", "Has green fouled?", "Has Ann won a game tonight?"
    assert [verdict(tablet, it) for it in questions] == ["Yes", "No", "Yes", "No"]


def test_a_private_answer_clears_itself_and_nothing_follows_from_it(table, tablet):
    play(table, "D6 I5")
    tablet.tap("Ask")
    tablet.type("question", "Is the 7 of hearts dead?")
    tablet.wait(PRIVATE_SECONDS - 0.1)
    assert "dead" in reply(tablet) and len(tablet.screen.stage.lit) == 2
    tablet.wait(0.2)
    assert ("hearts" in tablet.text, tablet.screen.stage.lit, tablet.said) == (False, frozenset(), [])
    tablet.type("question", "say that again")
    assert "hearts" not in tablet.text


def test_a_found_card_clears_itself_and_the_screen_gives_way_to_the_game(table, tablet):
    play(table, "D7")
    tablet.tap("Cards", "♣", "Q")
    assert "queen of clubs" in reply(tablet)
    tablet.wait(PRIVATE_SECONDS)
    assert (reply(tablet), tablet.screen.name, tablet.said) == (None, "find", [])
    tablet.wait(IDLE)
    assert tablet.screen.name == "game"


def test_a_dead_card_may_be_swapped_only_until_the_win(table, tablet):
    play(table, "B2 D4 C1 F3")
    tablet.tap("Cards", "♣", "5")
    assert "is dead" in reply(tablet) and "swap" in reply(tablet)
    play(table, f"{BLUE_SCORES} I2 A2 I3 A3 I5 A4 I6 A5")
    tablet.wait(PRIVATE_SECONDS)
    tablet.tap("♣", "5")
    assert "was dead" in reply(tablet) and "swap" not in reply(tablet)


def test_an_answer_ends_when_it_stops_being_true(table, tablet):
    play(table, "D7")
    tablet.tap("Ask")
    tablet.type("question", "Can a completed Sequence be broken?")
    play(table, "D8", Colour.GREEN)
    assert verdict(tablet) == "No"
    assert verdict(tablet, "Was the last move green's?") == "Yes"
    play(table, "E8")
    assert reply(tablet) is None
    tablet.tap("Ask again")
    assert verdict(tablet) == "No"


def test_what_is_read_off_the_game_says_when_the_board_may_be_otherwise(table, tablet):
    play(table, "B9 G2 C8 G3 D7 G4 E6")
    chips = table.view().chips
    show(table, chips)
    tablet.tap("Undo", "Ask")
    show(table, chips)
    for question, doubted in (("Does blue have a sequence?", True), ("Who deals?", False)):
        tablet.type("question", question)
        tablet.tap("Read it out")
        assert ("The camera sees" in tablet.text, "The camera sees" in tablet.said[-1]) == (doubted, doubted)
    table.redo()
    tablet.presenter.back()
    tablet.tap("Cards", "♥", "7")
    assert "camera" not in tablet.text
    show(table, chips, unread={Space.parse("D6"): Cause.GLARE})
    assert "can't read the 7 of hearts" in tablet.text
    look_away(table, "")
    assert "can't see the board" in tablet.text


def test_a_slow_reading_is_answered_of_the_game_as_it_is_then_and_an_overtaken_one_never(table, tablet):
    waiting = []
    tablet.host.parse = lambda question, names, done: waiting.append(lambda: done(parse(question, names)))
    tablet.tap("Ask")
    tablet.type("question", "Who deals?", "Was the last move blue's?")
    play(table, "D7")
    waiting[0]()
    assert reply(tablet) == "Looking it up…"
    waiting[1]()
    assert verdict(tablet) == "Yes"


def test_a_question_back_waits_for_its_reply(table, tablet):
    play(table, BLUE_SCORES)
    tablet.tap("Ask")
    for code, due in (("C8", "No"), ("G3", "Yes")):
        tablet.type("question", "Can my Jack take that chip?")
        tablet.wait(3 * PRIVATE_SECONDS)
        assert "Jack" not in tablet.text and reply(tablet).startswith("Which chip?")
        tablet.tap_spaces(code)
        assert verdict(tablet) == due
        tablet.wait(PRIVATE_SECONDS)
        assert reply(tablet) is None


def test_a_phone_remembers_its_side_but_rules_on_my_turn_only_with_a_seat(table, phone):
    table.configure(FOUR)
    play(table, BLUE_SCORES)
    phone.tap("Ask")
    phone.type("question", "Are we ahead?")
    phone.tap("Green")
    assert [verdict(phone), verdict(phone, "Is it our turn?"), verdict(phone, "Is it my turn?")] == ["No", "Yes", None]
    assert "Di's turn" in reply(phone)


def test_a_phone_follows_its_owner_to_another_seat(table, phone):
    table.configure(FOUR)
    phone.tap("Ask", "Whose phone?", "Bo")
    table.rematch(Settings(players=4, names=("Ann", "Cy", "Bo", "Di")))
    assert verdict(phone, "Am I blue?") == "Yes"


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

    monkeypatch.setattr("companion.presenter.host.parse", fail)
    tablet.tap("Ask")
    tablet.type("question", "Is my 7 of hearts dead?")
    assert "Ask again" in tablet.offers and "KeyError" in caplog.text and "hearts" not in caplog.text
