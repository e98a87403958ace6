"""Tells `companion.answers` all that the table knows."""

from dataclasses import dataclass

from companion.answers import Incident, Seat, Situation, Subject, suggestions
from companion.game import Colour
from companion.table import Foul, FoulCode, TableView, describe_penalty, person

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


def names(view: TableView) -> list[str]:
    """Seat by seat, as in `situation`."""
    return [player.name for player in view.players] if view.settings.players else []


def situation(view: TableView, asker: int | Colour | None = None) -> Situation:
    seated = view.players if view.settings.players else ()
    return Situation(
        # Until chips or a set-up tell the sides, an answer that depends on them must say so.
        view.game if view.chips or view.moves or seated else None,
        seats=tuple(Seat(player.name, player.colour, player.cards) for player in seated),
        to_play=view.player.seat if view.player and seated else None,
        movers=tuple(mover.seat if mover else None for mover in view.movers) if seated else (),
        asker=asker,
        quarter_turns=view.camera_status.quarter_turns,
        fouls=tuple(Incident(foul.what, _culprits(foul)) for foul in view.fouls),
        penalties=tuple(
            Incident(
                describe_penalty(penalty, view.players),
                tuple(
                    Subject(it.colour, it.seat if seated else None) for it in view.players if it.seat in penalty.seats
                ),
            )
            for penalty in view.penalties
        ),
        wins=view.tally,
        teaching=view.settings.teaching,
        table_talk_penalty=not view.settings.first_game,
    )


def _culprits(foul: Foul) -> tuple[Subject, ...]:
    """A foul's colour is its chip's, which doesn't tell who lifted a locked one."""
    return () if foul.code is FoulCode.LOCKED_CHIP_REMOVED else (Subject(foul.colour),)


def position(view: TableView) -> object:
    """Equal for two views in which any question about the position has the same answer."""
    return view.game_key, view.revision, view.tally, view.camera_status.quarter_turns


def likely_questions(view: TableView) -> tuple[str, ...]:
    return suggestions(view.game, warning=view.warnings[-1].code if view.warnings else None)
