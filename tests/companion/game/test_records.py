import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.game import Colour, RecordError, format_record, load_record, parse_record

CLEAN = "sides: blue green\nstart: blue C4 D4\nblue D7\ngreen E3\nblue removes E3\ngreen passes\n"
MOVES = CLEAN.splitlines()[2:]
HEAD = "sides: blue green\nstart: blue C4 D4\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n  "),
        CLEAN.replace("\n", " # a comment\n"),
        CLEAN.replace("\n", ",,\n,,,\n"),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", ";"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("blue D7", '"blue","D7"'),
        CLEAN.replace("blue D7", "\uff42lue \uff24\uff17"),
        CLEAN.replace("blue green", "blue vs green"),
        *(CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *(HEAD + "\n".join([heading, *MOVES]) for heading in ("Moves:", "No.,Colour,Action,Space")),
        ("Chez Zoë\n" + CLEAN).encode("cp1252"),
        *(
            HEAD + "".join(form.format(n, move) for n, move in enumerate(MOVES, 1))
            for form in ("{}. {}\n", "{}) {}\n", "{}\t{}\n", "{}.{}\n", "Move {}: {}\n")
        ),
        *(
            f"{title}\n{CLEAN}"
            for title in (
                "Friday night",
                "Game 3",
                "Moves",
                "Blue vs Green",
                "Sequence, 25/12/2026\n=====\nmove,colour,space",
                "Record",
                "Start of the holidays",
                "Green family game night",
                "Blue team wins",
                "Sequence: blue v green",
                "Sequence game record (v2)",
                "小明",
            )
        ),
    ],
)
def test_a_record_as_people_save_it(saved):
    assert format_record(parse_record(saved).game) == CLEAN


@pytest.mark.parametrize(
    "slip",
    [
        "bleu D7", "blu d7", "blue D77", "blue K3", "blue 7D", "blueD7", "blue D 7", "blue", "D7", "yellow D7",
        "blue DD",
        "blue remves E3", "blue removes", "gren pases", "purple passes", "blue D7 green E3", "side: blue green",
        "sides: blue gren", "sides:", "sides: blue blue", "teams: blue green red", "strat: blue C4", "pick: B3",
        "start: blue A1", "blue 7 of hearts", "blue on the queen of clubs", "bleuD7", "yellow K3",
    ],
)  # fmt: skip
def test_a_mistyped_first_line_is_never_a_title(slip):
    with pytest.raises(RecordError, match=r"^line 1: "):
        parse_record(f"{slip}\ngreen E3\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("blue D7\nFriday night", "line 2: .* not a colour"),
        ("blue D7\r\n\r\ngreen D7", "line 3: .* covered"),
        ("blue D7\ngreen D7\nnonsense", "line 2: .* covered"),
        ("blue D7\nstart: green C4", "line 2: .* before the moves"),
        ("sides: blue green\nred D7", "line 2: red is not in play"),
        ("sides: blue green\nstart: red D7", "line 2: red is not in play"),
        ("start: blue D7\nstart: green D7", "line 2: .* twice"),
        ("blue D7\npick: B3 C3 D3 E3 F3", "line 2: only five"),
        ("sides: blue green red\nstart: red B1 C1 D1 E1\nblue D7", "line 3: red has already won"),
        ("", "no moves"),
        ("Dear diary", "no moves"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        pytest.param(b"#" * (2**20 + 1), "1 MB", id="too large"),
        pytest.param("x" * 5000, "line 1: over", id="long line"),
        pytest.param("blue passes\n" * 10_001, "limit of 10,000", id="too many moves"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)


def test_without_a_sides_line_the_colours_tell_the_sides_and_their_order():
    record = parse_record("red B2\ngreen B3\nblue B4\nred B5\nblue B6")
    assert record.game.sides == (Colour.RED, Colour.GREEN, Colour.BLUE)
    assert [warning.message for warning in record.warnings] == ["line 5: blue moved on green's turn"]


def test_either_side_may_begin():
    assert parse_record("sides: blue green\ngreen B3\nblue B4").warnings == ()


def test_a_comment_cannot_smuggle_in_a_move():
    game = parse_record(CLEAN).game
    assert parse_record(format_record(game, [(1, "Ann\nblue J5\u2028blue J6\0")])).game.moves == game.moves


def test_files_that_cannot_be_read(tmp_path):
    for path, cause in ((tmp_path, "folder"), (tmp_path / "absent.txt", "no such file")):
        with pytest.raises(RecordError, match=cause):
            load_record(path)


WORDS = st.sampled_from(
    [
        "blue",
        "green",
        "red",
        "removes",
        "passes",
        "sides:",
        "start:",
        "pick:",
        "A1",
        "B1",
        "C1",
        "D1",
        "E1",
        "K9",
        "1.",
        "#",
        ",",
        "²",
        "vs",
    ]
)


@given(st.binary() | st.text() | st.lists(st.lists(WORDS, max_size=6).map(" ".join)).map("\n".join))
def test_any_input_gives_a_game_or_a_record_error(data):
    with contextlib.suppress(RecordError):
        game = parse_record(data).game
        assert len(game.board) == 10


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("G D5", "green D5"),
        ("Green: D5 (6H)", "green D5"),
        ("green 6H (D5)", "green D5"),
        ("green D5 (two-eyed Jack)", "green D5"),
        ("green 7H", "green I5"),
        ("green 7♥\ufe0f", "green I5"),
        ("Green plays the seven of hearts.", "green I5"),
        ("green takes D6", "green removes D6"),
        ("green removes D6 (JS)", "green removes D6"),
        ("green removes 7 of hearts", "green removes D6"),
        ("Green takes the chip off the 7 of hearts.", "green removes D6"),
    ],
)
def test_moves_as_people_write_them(line, move):
    assert str(parse_record(f"B D6\n{line}").game.moves[1]) == move


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("blue 7H", "line 1: the 7 of hearts could be I5 or D6"),
        ("blue D6\ngreen 7H\nblue 7H", r"line 3: .*\(I5\) is covered.*\(D6\) is covered"),
        ("blue D6\nblue takes 7H", r"line 2: .*\(I5\) is open.*\(D6\) is blue's own"),
        ("blue D6 (8H)", "line 1: D6 is the 7 of hearts, and the 8 of hearts is on"),
        ("blue JD", "line 1: a Jack has no space"),
    ],
)
def test_a_card_that_does_not_name_one_space_is_an_error_that_names_the_spaces(text, message):
    with pytest.raises(RecordError, match=message):
        parse_record(text)


@pytest.mark.parametrize("line", ["Blue wins!", "BLUE WON 1-0", "Winner: blue", "Game over. Blue wins the game!!"])
def test_a_closing_line_is_checked_against_the_moves(line):
    three = "sides: blue green red\nstart: blue B1 C1 D1\n"
    assert parse_record(f"{three}blue E1\n{line}").warnings == ()
    (warning,) = parse_record(f"{three}blue E2\n{line}").warnings
    assert warning.message == "line 4: blue has not won; the moves give blue 0, green 0, red 0"
