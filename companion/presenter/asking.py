"""Puts a question to `companion.answers` with all that the table knows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.answers import Answer, Seat, answer, suggestions
from companion.game import Colour, Space
from companion.table import TableView, person

#: Seconds for which anything about a card in someone's hand stays on the screen: time to read it twice.
PRIVATE_SECONDS = 8


@dataclass(frozen=True)
class Owner:
    """Whose phone it is. A name follows its player to any seat, but a colour holds for one game only."""

    name: str
    side: Colour
    game_key: str

    def at(self, view: TableView) -> int | Colour | None:
        if not self.name:
            return self.side if view.game_key == self.game_key else None
        return next((player.seat for player in view.players if person(player.name) == person(self.name)), None)


def question_job(
    question: str, view: TableView, asker: int | Colour | None = None, pointed: tuple[Space, ...] = ()
) -> Callable[[], Answer]:
    """The work of answering, which can be pickled and done elsewhere."""
    # Until chips or a set-up tell the sides, an answer that depends on them must say so.
    known = bool(view.chips or view.moves or view.settings.players)
    return partial(
        answer,
        question,
        view.game.copy() if known else None,
        seats=[Seat(player.name, player.colour, player.cards) for player in view.players]
        if view.settings.players
        else (),
        to_play=view.player.seat if view.player and view.settings.players else view.turn,
        movers=[mover.seat if mover else None for mover in view.movers] if view.settings.players else (),
        asker=asker,
        pointed=pointed,
        players=view.settings.players,
        teaching=view.settings.teaching,
        table_talk_penalty=not view.settings.first_game,
    )


def position(view: TableView) -> object:
    """Equal for two views in which any question about the position has the same answer."""
    return view.game_key, view.moves, view.chips, view.turn, view.player, view.players, view.settings


def likely_questions(view: TableView) -> tuple[str, ...]:
    return suggestions(view.game, warning=view.warnings[-1].code if view.warnings else None)
