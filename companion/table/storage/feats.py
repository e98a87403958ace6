"""What one person has done in the stored games."""

from collections import Counter
from collections.abc import Generator
from contextlib import suppress
from typing import NamedTuple

from companion.game import MomentKind, Remove, deeds
from companion.table.match.names import person
from companion.table.storage.database import StoreError
from companion.table.storage.store import Store


class Feats(NamedTuple):
    sequences: int
    blocks: int
    #: One-eyed Jacks. The camera can't tell a two-eyed one from any other card.
    jacks: int
    #: Games of theirs in which it is not known who made some of their side's moves.
    unknown: int


def count_feats(store: Store, name: str) -> Generator[None, None, Feats]:
    """Replays each of their games, with a pause after each in which other work can use the store."""
    kinds, jacks, unknown = Counter[MomentKind](), 0, 0
    for summary in store.history().games_of(name):
        with suppress(StoreError):  # Deleted meanwhile.
            saved = store.load(summary.id or 0)
            game, movers = saved.game, saved.movers
            sides = {player.colour for player in saved.players if person(player.name) == person(name)}
            theirs = [mover is not None and person(mover.name) == person(name) for mover in movers]
            for moment in deeds(game):
                made = game.at(moment.position).sequences_since(game.at(moment.position - 1))
                kinds[moment.kind] += theirs[moment.position - 1] * (len(made) if moment.victim is None else 1)
            jacks += sum(own and isinstance(move, Remove) for own, move in zip(theirs, game.moves, strict=True))
            unknown += any(
                mover is None and getattr(move, "colour", None) in sides
                for mover, move in zip(movers, game.moves, strict=True)
            )
        yield
    return Feats(kinds[MomentKind.SEQUENCE], kinds[MomentKind.BLOCK], jacks, unknown)
