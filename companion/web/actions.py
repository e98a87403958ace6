"""What a program with the table's secret can do to the game, by the last part of its route."""

from collections.abc import Callable
from dataclasses import replace

from companion.game import Colour, Space
from companion.table import Table
from companion.web.messages import Message, flag, optional, parsed, several, text, whole

Action = Callable[[Table, Message], object]


def _correct(table: Table, message: Message) -> None:
    space, colour = message.get("space", parsed(Space.parse)), message.get("colour", optional(parsed(Colour)))
    table.correct(space, colour, third_side=bool(message.maybe("third_side", flag)))


def _settle(table: Table, message: Message) -> None:
    space, camera = message.get("space", parsed(Space.parse)), message.get("camera", flag)
    table.settle(space, camera=camera, third_side=bool(message.maybe("third_side", flag)))


def _pick(table: Table, message: Message) -> None:
    table.pick(message.get("spaces", several(parsed(Space.parse), 5)))


def _dismiss(table: Table, message: Message) -> None:
    """A notice is named by its sentence. One that has already gone is no error."""
    view, sentence = table.view(), message.get("text", text)
    for foul in view.warnings:
        if foul.message == sentence:
            table.dismiss(foul)
    table.dismiss(sentence)


def _seat_players(table: Table, message: Message) -> None:
    old = table.view().settings
    players, sides = message.get("players", whole), message.get("sides", whole)
    same_seats = old.players == players and old.allows(sides)
    chosen = old if same_seats else replace(old, colours=(), dealer=None, sitting_out=())
    table.configure(replace(chosen, players=players, sides=sides, names=message.get("names", several(text))))


ACTIONS: dict[str, Action] = {
    "correct": _correct,
    "jack": lambda table, message: table.jack(message.get("space", parsed(Space.parse))),
    "settle": _settle,
    "undo": lambda table, _: table.undo(),
    "redo": lambda table, _: table.redo(),
    "skip": lambda table, _: table.skip(),
    "take-back": lambda table, _: table.take_back(),
    "pick": _pick,
    "dismiss": _dismiss,
    "players": _seat_players,
    "new-game": lambda table, _: table.new_game(),
    "rematch": lambda table, _: table.rematch(),
}
