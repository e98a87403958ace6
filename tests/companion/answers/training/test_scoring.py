from pathlib import Path

import pytest

from companion.answers.training.scoring import mark_positions, mark_sheet

BLIND = Path(__file__).parent.parent / "blind"


def check(marks, least_right, most_false=0):
    marks = list(marks)
    false = [mark.reply.question for mark in marks if mark.false]
    assert len(false) <= most_false, false
    assert sum(mark.right for mark in marks) >= least_right * len(marks)


def test_the_shared_questions(shared):
    check(mark_sheet(shared / "questions.tsv"), 0.97)


def test_the_blind_set_gets_no_worse():
    check(mark_sheet(BLIND / "questions.tsv"), 0.94, most_false=1)
    check(mark_positions(BLIND / "positions"), 0.95, most_false=2)


def test_the_shared_positions(shared):
    check(mark_positions(shared / "positions"), 1)


@pytest.mark.parametrize(
    ("label", "right", "false"), [("no", True, False), ("yes", False, True), ("none", False, True)]
)
def test_a_wrong_verdict_is_marked_false(tmp_path, label, right, false):
    path = tmp_path / "questions.tsv"
    path.write_text(f"question\ttopic\tmust_say\nDo we use the jokers?\tjokers\t{label}\n")
    [mark] = mark_sheet(path)
    assert (mark.right, mark.false) == (right, false)
