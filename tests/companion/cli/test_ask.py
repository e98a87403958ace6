import json
import subprocess
import sys

import pytest


def replies(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_question_for_people_needs_no_quotes(cli):
    assert cli("ask", "do", "diagonals", "count").stdout.startswith(
        "Can a Sequence run across, down or diagonally, anywhere on the board? Yes.\n"
    )


def test_a_line_follows_from_the_one_before(cli):
    first, second = replies(cli("ask", "-", "--json", stdin="can five of us play\nand six\n"))
    assert [(it["understood"], it["verdict"]) for it in (first, second)] == [
        ("Can 5 people play?", "no"),
        ("Can 6 people play?", "yes"),
    ]


def test_one_answer_for_each_line_even_an_empty_or_endless_one(cli):
    lines = ["Can 5 play?", "", "x" * 100_000, "How many jacks are there?"]
    first, empty, endless, last = replies(cli("ask", "-", "--json", stdin="\n".join(lines)))
    assert (first["question"], first["topic"], first["verdict"], last["verdict"]) == ("Can 5 play?", "players", "no", 8)
    assert empty["answer"].startswith("Ask a question")
    assert "500 characters" in endless["answer"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(encoding):
    saved = "Can 5 play?\r\nCan 6 play?\r\n".encode(encoding)
    done = subprocess.run([sys.executable, "-m", "companion", "ask", "-", "--json"], input=saved, capture_output=True)
    assert [(reply["question"], reply["verdict"]) for reply in replies(done)] == [
        ("Can 5 play?", "no"),
        ("Can 6 play?", "yes"),
    ]


def test_a_record_gives_the_position(cli, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text("blue D6\ngreen I5\n")
    [reply] = replies(cli("ask", "Is the 7 of hearts dead?", "--game", record, "--json"))
    assert (reply["verdict"], sorted(reply["spaces"]), reply["private"]) == ("yes", ["D6", "I5"], True)


@pytest.mark.parametrize(("text", "cause"), [(None, "game.txt"), ("blue D6\ngreen D6\n", "line 2")])
def test_a_bad_record_is_named_with_its_cause(cli, tmp_path, text, cause):
    record = tmp_path / "game.txt"
    if text:
        record.write_text(text)
    done = cli("ask", "Whose turn is it?", "--game", record)
    assert (done.returncode, done.stdout) == (2, "")
    assert "game.txt" in done.stderr
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_names_take_the_sides_in_turn(cli, tmp_path):
    record = tmp_path / "game.txt"
    record.write_text("sides: green blue\ngreen D6\nblue I5\n")
    questions = "Is Priya green?\nIs it Priya's turn?\nDid Tom go last?\nHow many cards does Dave have?\n"
    done = cli("ask", "-", "--game", record, "--names", " Maria, Tom,Priya , Dave,", "--json", stdin=questions)
    assert [reply["verdict"] for reply in replies(done)] == ["yes", "yes", "yes", 6]


@pytest.mark.parametrize(("names", "cause"), [("A,B,C", "3 players"), ("A,,B,C", "empty name"), ("Al,al", "twice")])
def test_names_that_cannot_be_seated_are_refused(cli, tmp_path, names, cause):
    record = tmp_path / "game.txt"
    record.write_text("sides: blue green\n")
    done = cli("ask", "Whose turn is it?", "--game", record, "--names", names)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
