"""Who sits where, how many cards they hold, and whose move is whose."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from companion.game import HAND_SIZES, Colour, Game, Pick, counted
from companion.table.match.names import person
from companion.table.match.settings import Settings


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


def players_in_turn(game: Game, players: tuple[Player, ...], dealer: int | None) -> Iterator[Player | None]:
    """Who made each move, and last who makes the next. Teammates are told apart only by counting from the dealer."""
    seat = None if game.start else dealer
    for move in (*game.moves, None):
        if isinstance(move, Pick) or (move is None and game.winner):
            yield None
            continue
        colour = move.colour if move else game.turn
        if seat is None:
            team = [player for player in players if player.colour is colour]
            yield team[0] if len(team) == 1 else None
        else:
            clockwise = players[seat + 1 :] + players[: seat + 1]
            seat = next(player.seat for player in clockwise if colour in (None, player.colour))
            yield players[seat]


def seats_after(old: Settings, new: Settings) -> dict[int, int]:
    """Where the hand of each seat goes: with its player, or else to whoever has come in that player's place."""
    before, after = ([person(name) for name in settings.seats] for settings in (old, new))
    moved = {seat: after.index(who) for seat, who in enumerate(before) if who and who in after}
    free = [seat for seat in range(len(after)) if seat not in moved.values()]
    moved |= {seat: seat for seat in free if seat not in moved}
    left = (seat for seat in range(len(before)) if seat not in moved)
    return moved | dict(zip(list(left), [seat for seat in free if seat not in moved.values()], strict=False))


def describe_withdrawal(penalty: Penalty, players: tuple[Player, ...]) -> str:
    hands = (f"{it.label} holds {counted(it.cards, 'card')}." for it in players if it.seat in penalty.seats)
    return " ".join(["The penalty is taken back.", *hands])


def describe_penalty(penalty: Penalty, players: tuple[Player, ...]) -> str:
    who = " and ".join(player.label for player in players if player.seat in penalty.seats)
    if penalty.offence is Offence.FORGOT_DRAW:
        return f"{who} forgot to draw, and plays on with one card fewer."
    return f"Table talk: {who} each discard a card."
