"""Scores the answers to a folder of labelled questions: its questions.tsv, and its positions/cases.json."""

import argparse
import csv
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.answers import Answer, Situation, answer
from companion.answers.situation import follow_seats, seat_in_order
from companion.game import load_record


@dataclass(frozen=True)
class Mark:
    reply: Answer
    due: str
    right: bool
    #: A verdict was given, and it was not the one due.
    false: bool


def mark_sheet(path: Path) -> Iterator[Mark]:
    """A row's `topic` may list several with "|". Its `must_say` is the verdict, "none", or empty for any."""
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            reply, topics = answer(row["question"]), row["topic"].split("|")
            due = "none" if set(topics) <= {"not_covered", "off_topic"} else row["must_say"] or ""
            agrees = due in ("", str(reply.verdict).lower())
            false = not agrees and reply.verdict is not None
            yield Mark(reply, f"{row['topic']} {due}", agrees and reply.topic in topics, false)


def mark_positions(folder: Path) -> Iterator[Mark]:
    """Each case has a record, any `--names` and `--side` options, and each question's verdict."""
    for case in json.loads((folder / "cases.json").read_text(encoding="utf-8")):
        game = load_record(folder / case["record"]).game
        options = dict(zip(case["options"][::2], case["options"][1::2], strict=True))
        seats = seat_in_order(options["--names"].split(",") if "--names" in options else [], game.sides)
        movers, to_play = follow_seats(game, seats)
        for question, due in case["questions"].items():
            reply = answer(question, Situation(game, seats, to_play, movers, options.get("--side")))
            yield Mark(reply, str(due), reply.verdict == due, reply.verdict not in (due, None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    sets = {
        "sheet": list(mark_sheet(folder / "questions.tsv")),
        "positions": list(mark_positions(folder / "positions")),
    }
    for name, marks in sets.items():
        for mark in marks:
            if not mark.right:
                reply = mark.reply
                print(f"{'FALSE ' * mark.false}{reply.question}: {reply.topic} {reply.verdict}, not {mark.due}")
                print(f"    understood: {reply.understood}")
        right, false = sum(mark.right for mark in marks), sum(mark.false for mark in marks)
        print(f"== {name}: {right} of {len(marks)} right, {false} false")


if __name__ == "__main__":
    main()
