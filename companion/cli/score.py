"""`score`: replays game records under the rules."""

import argparse

from companion.cli.output import Status, note, print_json, report_error, say
from companion.game import Record, RecordError, load_record, moments
from companion.game.sentences import board_lines, caveats, describe_score, describe_sequence


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("records", nargs="+", metavar="RECORD", help="a text file with one move a line")


def run(options: argparse.Namespace) -> int:
    return max(_score(file, as_json=options.json) for file in options.records)


def _score(file: str, *, as_json: bool) -> Status:
    try:
        record = load_record(file)
    except RecordError as error:
        return report_error(error, file, as_json=as_json)
    for line in record.title:
        note(f"{file}: skipped as a title: {line[:80]}")
    if as_json:
        print_json({"file": file, **_as_json(record)})
    else:
        say(f"{file}: {_for_people(record)}")
    return Status.DONE


def _as_json(record: Record) -> dict[str, object]:
    game = record.game
    return {
        "board": game.board,
        "sequences": [sequence.to_json() for sequence in game.sequences],
        "score": game.score,
        "winner": game.winner,
        "locked": [str(space) for space in sorted(game.locked)],
        "warnings": [{"code": each.code, "line": each.line, "message": each.message} for each in record.warnings],
        "moments": [moment.to_json() for moment in moments(game)],
        "notes": caveats(game),
    }


def _for_people(record: Record) -> str:
    game = record.game
    lines = [describe_score(game.score, game.winner), *board_lines(game.board)]
    lines += [f"{describe_sequence(sequence)} ({' '.join(map(str, sequence.spaces))})" for sequence in game.sequences]
    lines += [f"{each.code.replace('_', ' ').capitalize()}, {each.message}." for each in record.warnings]
    return "\n".join([*lines, *caveats(game)])
