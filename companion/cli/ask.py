"""`ask`: answers a rules question, or one from each line of standard input or from each recording."""

import argparse
import codecs
import io
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from companion.cli.output import CommandError, Status, print_json, say
from companion.game import HAND_SIZES, Colour, Game, RecordError, Space, counted, load_record

if TYPE_CHECKING:
    from companion.answers import Answer, Seat

#: Characters of a line that are kept. Well past the longest question, so a longer line still gets its refusal.
LONGEST_LINE = 4096


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("question", nargs="*", metavar="QUESTION", help="in your own words, or - to read one a line")
    parser.add_argument("--audio", nargs="+", metavar="FILE", help="recordings of the table, in place of a question")
    parser.add_argument("--game", metavar="RECORD", help="a game record, for questions about its position")
    parser.add_argument("--players", type=int, choices=HAND_SIZES, help="how many are playing")
    parser.add_argument("--names", metavar="A,B,…", help="the players, clockwise from one on the game's first side")
    parser.add_argument("--side", choices=[colour.value for colour in Colour], help='the side that "I" and "we" mean')
    parser.add_argument("--chip", metavar="SPACE", help='the space that "that chip" or "that line" means, such as D7')
    parser.add_argument("--teaching", action="store_true", help="allow advice on where to play")


def run(options: argparse.Namespace) -> int:
    from companion.answers import Situation, answer
    from companion.answers.situation import follow_seats

    if bool(options.question) == bool(options.audio):
        raise CommandError("give either a QUESTION, or - to read them, or --audio with recordings")
    game = _load_game(options.game) if options.game is not None else None
    seats = _seats(options.names, game, options.players) if options.names is not None else ()
    movers, to_play = follow_seats(game, seats) if game else ((), None)
    table = Situation(
        game,
        seats,
        to_play,
        movers,
        asker=Colour(options.side) if options.side else None,
        pointed=_space(options.chip) if options.chip is not None else None,
        players=options.players,
        teaching=options.teaching,
    )
    if options.audio:
        from companion.cli.ask_audio import ask_recordings

        return ask_recordings(options.audio, table, _show, as_json=options.json)
    reply = None
    for question in _lines() if options.question == ["-"] else [" ".join(options.question)]:
        reply = answer(question, table, reply)
        if options.json:
            print_json(reply.to_json())
        else:
            _show(reply)
    return Status.DONE


def _load_game(path: str) -> Game:
    try:
        return load_record(path).game
    except RecordError as error:
        raise CommandError(str(error), path) from None


def _seats(typed: str, game: Game | None, players: int | None) -> "tuple[Seat, ...]":
    from companion.answers.situation import seat_in_order

    names = [" ".join(name.split()) for name in typed.strip().removesuffix(",").split(",")]
    if game is None:
        raise CommandError("--names needs --game, whose sides the players take in turn")
    if not all(names):
        raise CommandError("--names has an empty name: write them with one comma between each two")
    if len({name.casefold() for name in names}) < len(names):
        raise CommandError("--names has the same name twice, so a question couldn't say who is meant")
    if players not in (None, len(names)):
        raise CommandError(f"--names has {len(names)} players, but --players says {players}")
    if len(names) not in HAND_SIZES or not game.sides or len(names) % len(game.sides):
        raise CommandError(
            f"--names has {counted(len(names), 'player')}, who can't play as {counted(len(game.sides), 'equal side')}"
        )
    return seat_in_order(names, game.sides)


def _space(code: str) -> Space:
    try:
        return Space.parse(code)
    except ValueError as error:
        raise CommandError(f"--chip: {error}") from None


def _lines() -> Iterator[str]:
    """Every line, blank ones too, so that the answers pair up with the questions."""
    if sys.stdin is None:
        raise CommandError("there is no standard input to read questions from")
    if isinstance(sys.stdin, io.TextIOWrapper) and isinstance(sys.stdin.buffer, io.BufferedReader):
        wide = sys.stdin.buffer.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        sys.stdin.reconfigure(encoding="utf-16" if wide else "utf-8-sig", errors="replace", newline=None)
    while line := sys.stdin.readline(LONGEST_LINE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(LONGEST_LINE)
        yield line


def _show(reply: "Answer") -> None:
    if reply.understood:
        say(reply.understood + ("" if reply.verdict is None else f" {str(reply.verdict).capitalize()}."))
    for line in reply.text.splitlines():
        say(line)
    if reply.spaces:
        say("  Spaces: " + " ".join(map(str, reply.spaces)))
    for choice in reply.choices:
        if reply.awaits == "asker":
            say(f"  {choice.label}: add --side {choice.side}")
        else:
            say(f"  {choice.label}" + "".join(f": add --chip {space}" for space in choice.spaces))
    if not reply.sure:
        for question in reply.follow_ups:
            say(f"  Try: {question}")
