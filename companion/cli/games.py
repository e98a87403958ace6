"""`games`: lists the stored games, or prints one as a record."""

import argparse
from datetime import datetime
from typing import TYPE_CHECKING

from companion.cli.output import CommandError, Status, note, print_json, say
from companion.game import describe_score

if TYPE_CHECKING:
    from companion.table import GameSummary, Store


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(id=None)
    actions = parser.add_subparsers(prog=parser.prog, metavar="ACTION")
    parser.usage = "%(prog)s [-h] [--json] [export ID]"
    export = actions.add_parser("export", help="print one game as a record")
    export.add_argument("id", type=int, metavar="ID", help="the game's number in the list")


def run(options: argparse.Namespace) -> int:
    from companion.device import data_folder
    from companion.table import Store, StoreError

    store = Store(data_folder())
    try:
        if options.id is None:
            _list(store, as_json=options.json)
        elif options.json:
            print_json({"id": options.id, "record": store.load(options.id).record})
        else:
            say(store.load(options.id).record.rstrip("\n"))
    except StoreError as error:
        if store.trouble not in (None, str(error)):
            note(str(store.trouble))
        raise CommandError(str(error)) from None
    if store.trouble:
        note(store.trouble)
    return Status.DONE


def _list(store: "Store", *, as_json: bool) -> None:
    games = store.games()
    for game in games:
        if as_json:
            print_json(game.to_json())
        else:
            say(_for_people(game))
    if not as_json:
        if not games:
            say("No games are stored yet.")
        for standing in store.standings():
            say(f"{' & '.join(standing.names)}: won {standing.wins} of {standing.played}")


def _for_people(game: "GameSummary") -> str:
    started = datetime.fromisoformat(game.started)
    line = f"{game.id:3}  {started:%Y-%m-%d %H:%M}  {game.moves:3} moves  {describe_score(game.score, game.winner)}"
    teams = [f"{side}: {' & '.join(names)}" for side, names in game.names.items() if names]
    return f"{line}  ({'; '.join(teams)})" if teams else line
