"""`games`: lists the stored games, prints or deletes one, and saves or loads them all."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from companion.cli.output import CommandError, Status, note, print_json, say
from companion.game import counted, describe_score

if TYPE_CHECKING:
    from companion.table import GameSummary, Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--csv", action="store_true", help="print the list for a spreadsheet")
    parser.set_defaults(action=_list)
    actions = parser.add_subparsers(prog=parser.prog, metavar="ACTION")
    parser.usage = "%(prog)s [-h] [--json | --csv] [export ID | delete ID | save FILE | load FILE [--bring-back WHAT]]"
    for name, action, summary in (
        ("export", _export, "print one game as a record"),
        ("delete", _delete, "delete one game"),
    ):
        one = actions.add_parser(name, help=summary)
        one.add_argument("id", type=_game_id, metavar="ID", help="the game's number in the list")
        one.set_defaults(action=action)
    for name, action, summary in (
        ("save", _save, "write the whole history to a new file"),
        ("load", _load, "add the games of such a file that are missing here"),
    ):
        every = actions.add_parser(name, help=summary)
        every.add_argument("file", type=Path, metavar="FILE")
        every.set_defaults(action=action)
    every.add_argument(
        "--bring-back",
        action="append",
        choices=("games", "people"),
        default=[],
        help="undo the deletion of the file's games, or the renaming, merging and forgetting of its people",
    )


def run(options: argparse.Namespace) -> int:
    from companion.device import data_folder
    from companion.table import Store, StoreError

    if options.csv and (options.json or options.action is not _list):
        raise CommandError("--csv is for the list of games, and goes with neither --json nor an action")
    store = Store(data_folder())
    try:
        options.action(store, options)
    except StoreError as error:
        if store.trouble not in (None, str(error)):
            note(str(store.trouble))
        raise CommandError(str(error), getattr(options, "file", None)) from None
    if store.trouble:
        note(store.trouble)
    return Status.DONE


def _game_id(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a game's number: `games` lists them") from None


def _list(store: "Store", options: argparse.Namespace) -> None:
    from companion.table import as_csv

    history = store.history()
    if options.csv:
        # As bytes, so that neither the terminal's encoding nor Windows' line ends change it.
        sys.stdout.buffer.write(as_csv(history.games))
        sys.stdout.buffer.flush()
    elif options.json:
        for game in history.games:
            print_json(game.to_json())
    else:
        say("\n".join(map(_for_people, history.games)) or "No games are stored yet.")
        for title, standings in (("Players", history.player_standings), ("Teams", history.team_standings)):
            if standings:
                say(f"\n{title}")
            for standing in standings:
                say(f"{' & '.join(standing.names)}: won {standing.wins} of {standing.played}")


def _export(store: "Store", options: argparse.Namespace) -> None:
    record = store.load(options.id).record
    _report(options, {"id": options.id, "record": record}, record.rstrip("\n"))


def _delete(store: "Store", options: argparse.Namespace) -> None:
    if not store.delete(options.id):
        raise CommandError(f"There is no game {options.id} in {store.path}.")
    _report(options, {"id": options.id, "deleted": True}, f"Game {options.id} is deleted.")


def _save(store: "Store", options: argparse.Namespace) -> None:
    from companion.device import write_new

    data = store.export_history()
    try:
        write_new(options.file, lambda file: file.write(data))
    except OSError as error:
        raise CommandError(f"it can't be written: {error.strerror}", options.file) from None
    _report(options, {"file": str(options.file)}, f"The history is saved in {options.file}.")


def _load(store: "Store", options: argparse.Namespace) -> None:
    from companion.table import MAX_HISTORY_BYTES

    try:
        with options.file.open("rb") as file:
            data = file.read(MAX_HISTORY_BYTES + 1)
    except OSError as error:
        raise CommandError(f"it can't be read: {error.strerror}", options.file) from None
    imported = store.import_history(data, options.bring_back)
    _report(options, {"file": str(options.file), **vars(imported)}, imported.sentence)
    for what in imported.undoable:
        note(f"To have those {what} back, load the file again with --bring-back {what}.")


def _report(options: argparse.Namespace, line: dict[str, object], sentence: str) -> None:
    if options.json:
        print_json(line)
    else:
        say(sentence)


def _for_people(game: "GameSummary") -> str:
    moves, score = counted(game.moves, "move"), describe_score(game.score, game.winner)
    line = f"{game.id:3}  {game.start_time:%Y-%m-%d %H:%M}  {moves:>9}  {score}"
    teams = [f"{side}: {' & '.join(names)}" for side, names in game.names.items() if names]
    return f"{line}  ({'; '.join(teams)})" if teams else line
