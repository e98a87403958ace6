from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.game import Colour, Space
from companion.table import Cause, Settings
from companion.web import feed
from companion.web.limits import MAX_MESSAGE_BYTES
from tests.companion.web.client import chips_in
from tests.companion.web.games import lift, look_away, play, show

CORNER_SEQUENCE = "B9 G2 C8 G3 D7 G4 E6"


def test_the_state_holds_the_score_the_sequence_and_its_corner(table, phone):
    play(table, CORNER_SEQUENCE)
    state = phone.state
    assert [(side["label"], side["score"], side["note"]) for side in state["sides"]] == [
        ("Blue", 1, "1 corner used"),
        ("Green", 0, ""),
    ]
    assert state["corners"] == {"A10": ["blue"]}
    assert state["locked"] == ["B9", "C8", "D7", "E6"]
    assert (state["headline"], state["detail"]) == ("Green to play", f"Blue put a chip on {Space.parse('E6').name}")


def test_a_wait_ends_with_the_next_change(table, phone):
    version = phone.state["version"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(phone.get, f"state?after={version}")
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.3)
        play(table, "D7")
        assert chips_in(waiting.result().json) == {"D7": "blue"}


def test_a_wait_is_answered_when_nothing_happens(phone, monkeypatch):
    monkeypatch.setattr(feed, "LONGEST_WAIT", 0.01)
    version = phone.state["version"]
    assert phone.get(f"state?after={version}").json["version"] == version


def test_too_many_waiting_pages_are_refused(phone, monkeypatch):
    monkeypatch.setattr(feed, "MAX_WAITING", 0)
    assert phone.get(f"state?after={phone.state['version']}").status == 429


def test_correct_undo_redo_and_skip(tablet):
    tablet.post("correct", space="d7", colour="blue")
    assert tablet.chips == {"D7": "blue"}
    tablet.post("undo")
    assert tablet.chips == {}
    tablet.post("redo")
    tablet.post("skip")
    assert (tablet.chips, tablet.state["turn"]) == ({"D7": "blue"}, "blue")
    tablet.post("correct", space="D7", colour=None)
    assert tablet.chips == {}


def test_the_side_to_move_takes_a_chip_with_a_jack(table, tablet):
    play(table, CORNER_SEQUENCE)
    for code, rule in (("C8", "locked"), ("G2", "own"), ("F5", "open"), ("A1", "corner")):
        reply = tablet.post("jack", space=code)
        assert (reply.status, rule in reply.json["error"]) == (409, True), reply.body
    play(table, "I8", Colour.GREEN)
    assert tablet.post("jack", space="G2").status == 200
    state = tablet.state
    assert ("G2" in chips_in(state), state["turn"], len(table.view().moves)) == (False, "green", 9)


def test_a_lasting_difference_is_in_the_state_until_it_is_settled(table, tablet):
    play(table, "D7 E7")
    chips = table.view().chips
    show(table, chips)
    assert tablet.state["differs"] == []
    tablet.post("undo")
    show(table, chips)
    assert tablet.state["differs"] == ["E7"]
    tablet.post("settle", space="E7", camera=True)
    assert (tablet.state["differs"], table.view().chips) == ([], chips)


def test_a_late_third_colour_must_be_meant(table, tablet):
    play(table, "B3 B6 C3 C6 D3 D6 H3 H8 G4 I8 B8 C9 D9 F8 I2")
    assert tablet.post("correct", space="F5", colour="red").status == 409
    assert tablet.post("correct", space="F5", colour="red", third_side=True).status == 200
    assert len(tablet.state["sides"]) == 3


def test_two_programs_that_undo_one_mistake_remove_one_move(table, tablet):
    play(table, "D7 E7")
    seen = tablet.state["revision"]
    assert [tablet.post("undo", revision=seen).status for _ in range(2)] == [200, 409]
    assert len(table.view().moves) == 1


def test_the_table_gives_the_print(phone):
    fixtures = phone.get("table").json
    two = {"code": "B1", "row": 0, "column": 1, "name": "2 of spades", "rank": "2", "suit": "♠", "red": False}
    assert fixtures["spaces"][:2] == [{"code": "A1", "row": 0, "column": 0, "name": "corner"}, two]


def test_a_page_that_has_the_newest_screen_waits_for_the_next(table, phone):
    first = phone.post("screen", viewer="one").json
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(phone.post, "screen", viewer="one", run=first["run"], serial=first["serial"], wait=True)
        with pytest.raises(TimeoutError):
            waiting.result(timeout=0.3)
        play(table, "D7")
        assert waiting.result().json["screen"]["stage"]["chips"] == {"D7": "blue"}


def test_the_table_picks_five_of_six(table, tablet):
    play(table, "B3 B6 C3 C6 D3 D6 F3 H8 G3 I8 E3")
    five = [str(space) for space in table.view().open_runs[0].fives[-1]]
    assert tablet.post("pick", spaces=five).status == 200
    assert tablet.state["locked"] == sorted(five)


def test_a_removal_becomes_a_take_back(table, tablet):
    play(table, "D7")
    lift(table, "D7")
    tablet.post("take-back")
    assert table.view().moves == ()


def test_a_warning_names_its_rule_and_can_be_dismissed(table, tablet):
    play(table, CORNER_SEQUENCE)
    lift(table, "C8")
    (warning,) = tablet.state["warnings"]
    assert (warning["code"], warning["space"]) == ("locked_chip_removed", "C8")
    assert warning["rule"] in [rule["title"] for rule in tablet.get("table").json["rules"]]
    tablet.post("dismiss", text=warning["text"])
    assert tablet.state["warnings"] == []


@pytest.mark.parametrize("route", ["new-game", "rematch"])
def test_a_new_game_keeps_the_old_one(table, tablet, route):
    play(table, "D7 E7")
    tablet.post(route)
    assert len(tablet.chips) == (2 if route == "new-game" else 0)
    assert table.store.games()[0].moves == 2


def test_names_are_kept_as_typed(tablet):
    names = ["[b]Zoë[/b]", "O'Neil; --", "小明"]
    tablet.post("players", players=3, sides=3, names=names)
    assert [side["label"] for side in tablet.state["sides"]] == names


def test_a_question_knows_the_game_and_tells_no_other_page(table, tablet, phone):
    play(table, "D6 I5")
    before = tablet.state
    for reply in (phone.post("ask", question="Is the 7 of hearts dead?").json, phone.post("find", card="7H").json):
        assert "dead" in reply["answer"]
        assert (sorted(reply["spaces"]), reply["private"], reply["clear_after"]) == (["D6", "I5"], True, 8)
    assert tablet.state == before


def test_an_answer_about_the_position_says_that_the_board_may_differ_and_a_rule_does_not(table, phone):
    play(table, "D6 E3")
    show(table, table.view().chips)
    show(table, table.view().chips, unread={Space.parse("I5"): Cause.GLARE})
    for reply in (phone.post("ask", question="Is the 7 of hearts dead?").json, phone.post("find", card="7H").json):
        assert "The camera can't read" in reply["answer"]
    look_away(table, "Nothing is in view.")
    assert "can't see the board" in phone.post("ask", question="Who is winning?").json["answer"]
    assert "camera" not in phone.post("ask", question="What does a two-eyed Jack do?").json["answer"]


def test_an_answer_depends_on_the_sides_only_once_they_are_known(table, phone):
    question = "How many Sequences do you need to win?"
    assert phone.post("ask", question=question).json["verdict"] is None
    table.configure(Settings(players=3))
    assert phone.post("ask", question=question).json["verdict"] == 1


@pytest.mark.parametrize("question", ["", "why " * 200, "\ud800"])
def test_an_odd_question_gets_a_reply_and_no_verdict(phone, question):
    reply = phone.post("ask", question=question).json
    assert reply["answer"] and reply["verdict"] is None


def test_the_invitation_is_to_the_scoreboard(server, tablet):
    assert tablet.get("invitation").json["url"] == server.scoreboard_link.url


def test_bad_requests_name_their_cause_and_change_nothing(table, tablet):
    play(table, "D7")
    before = table.view()
    cases = [
        ("correct", "not json", 400, "JSON"),
        ("correct", "[" * 10_000, 400, "JSON"),
        ("correct", b"\xff\xff\xff", 400, "JSON"),
        ("correct", '{"space": "D7"}', 400, '"colour" is missing'),
        ("correct", '{"space": "K11", "colour": null}', 400, "no space"),
        ("correct", '{"space": 7, "colour": null}', 400, "expected text"),
        ("correct", '{"space": "D7", "colour": "pink"}', 400, "pink"),
        ("correct", '{"space": "A1", "colour": "blue"}', 409, "corner"),
        ("redo", "", 409, "nothing to redo"),
        ("pick", '{"spaces": ["D7"]}', 400, "list of 5"),
        ("players", '{"players": 5, "sides": 2, "names": []}', 409, "5 players"),
        ("players", '{"players": true, "sides": 2, "names": []}', 400, "whole number"),
        ("players", '{"players": 3, "sides": 3, "names": []}', 409, "new game"),
        ("jack", "{}", 400, '"space" is missing'),
        ("settle", '{"space": "D7", "camera": 1}', 400, "true or false"),
        ("settle", '{"space": "D7", "camera": true}', 409, "no longer differ"),
        ("act", '{"key": "Undo"}', 400, '"viewer" is missing'),
        ("act", '{"viewer": "a", "key": "board", "value": "K11"}', 400, "no space"),
        ("act", '{"viewer": "a", "key": "board", "file": "a"}', 400, '"file"'),
        ("find", '{"card": "1X"}', 400, "not a card"),
        ("corners", '{"points": [[0, 0], [1, 0], [1, 1], [0, NaN]]}', 400, "from 0 to 1"),
        ("corners", '{"points": [[0, 0], [1, 0], [1, 1], [0, 1]]}', 409, "no picture"),
        ("ask", " " * (MAX_MESSAGE_BYTES + 1), 413, "16,000 bytes"),
    ]
    for route, body, status, cause in cases:
        reply = tablet.request("POST", f"/api/{route}", body)
        assert (reply.status, cause in reply.json["error"]) == (status, True), (route, reply.body)
    assert table.view() is before
