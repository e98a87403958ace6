"""What the players chose before the game, and who sits where."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from companion.game import HAND_SIZES, CannotSeat, Colour, setups_for

#: Characters. Longer names fit on no scoreboard.
MAX_NAME = 40


class Refused(ValueError):
    """The table can't do what was asked. The message says why, in words for the players."""


@dataclass(frozen=True)
class Settings:
    """All of it is optional. Raises `Refused` for a choice that the sheet has no game for."""

    #: None means one player for each side.
    players: int | None = None
    #: 2 or 3. None leaves it to `players` or `colours` where they settle it, and else to the colours in play.
    sides: int | None = None
    #: The sides' colours, clockwise from the first seat. The colours really played outrank them.
    colours: tuple[Colour, ...] = ()
    #: Clockwise from the first seat, as typed. "" leaves a seat unnamed.
    names: tuple[str, ...] = ()
    #: The dealer's seat, from 0. It tells whose turn is first, and which teammate's turn it is.
    dealer: int | None = None
    #: Whether hints are shown. The sheet forbids coaching.
    teaching: bool = False
    #: A beginners' game, without the table-talk penalty.
    first_game: bool = False

    def __post_init__(self) -> None:
        counts = self._side_counts()
        if not counts:
            raise Refused("The players must form two or three equal sides, each with its own colour.")
        seats = self.players or max(counts)
        if len(self.names) > seats or (self.dealer is not None and not 0 <= self.dealer < seats):
            raise Refused(f"This table has only {seats} seats.")
        for name in self.names:
            if len(name) > MAX_NAME:
                raise Refused(f"A name can have {MAX_NAME} characters at most.")
            if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
                raise Refused("A name must be one line of text.")

    @property
    def side_count(self) -> int | None:
        """None while only the colours in play can tell."""
        counts = self._side_counts()
        return counts[0] if len(counts) == 1 else None

    @property
    def first_sides(self) -> tuple[Colour, ...]:
        """The sides to expect until chips say otherwise."""
        return self.colours or tuple(Colour)[: self.side_count or 2]

    def allows(self, sides: int) -> bool:
        return sides in self._side_counts()

    def _side_counts(self) -> list[int]:
        try:
            counts = [2, 3] if self.players is None else [setup.sides for setup in setups_for(self.players)]
        except CannotSeat as error:
            raise Refused(str(error)) from None
        if self.colours:
            counts = [count for count in counts if count == len(self.colours) == len(set(self.colours))]
        return [count for count in counts if self.sides in (None, count)]


class Offence(StrEnum):
    FORGOT_DRAW = "forgot_draw"
    TABLE_TALK = "table_talk"


@dataclass(frozen=True)
class Penalty:
    """Each of `seats` plays on with one card fewer."""

    offence: Offence
    seats: tuple[int, ...]
    #: How many moves had been played.
    after: int


@dataclass(frozen=True)
class Player:
    seat: int
    colour: Colour
    #: As typed; "" if none was.
    name: str
    #: What to call them: the name, or else "Blue", or "Blue 2" in a team.
    label: str
    #: The cards in their hand, after penalties.
    cards: int


def seat_players(settings: Settings, sides: tuple[Colour, ...], penalties: tuple[Penalty, ...]) -> tuple[Player, ...]:
    """The players clockwise. Seats whose chosen colour is not in play take the colour that is."""
    others = iter([side for side in sides if side not in settings.first_sides])
    chosen = [colour if colour in sides else next(others, None) for colour in settings.first_sides]
    colours = [colour for colour in (*chosen, *others) if colour]
    count, players = settings.players or len(sides), []
    for seat in range(count):
        colour = colours[seat % len(colours)]
        name = settings.names[seat] if seat < len(settings.names) else ""
        unnamed = colour.capitalize() + (f" {seat // len(colours) + 1}" if count > len(colours) else "")
        cards = max(0, HAND_SIZES[count] - sum(seat in penalty.seats for penalty in penalties))
        players.append(Player(seat, colour, name, name if name.strip() else unnamed, cards))
    return tuple(players)


def describe_penalty(penalty: Penalty, players: tuple[Player, ...]) -> str:
    who = " and ".join(player.label for player in players if player.seat in penalty.seats)
    if penalty.offence is Offence.FORGOT_DRAW:
        return f"{who} forgot to draw, and plays on with one card fewer."
    return f"Table talk: {who} each discard a card."
