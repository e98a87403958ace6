"""What a rule is given, and what it gives back."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from companion.game import Colour, Game, Space
from companion.table.match.apply import apply
from companion.table.match.commands import Command
from companion.table.match.events import Event
from companion.table.match.log import Entry, MoveLog
from companion.table.match.state import Match
from companion.table.tracking import misreads
from companion.table.tracking.changes import Change, Changes
from companion.table.tracking.thresholds import FOUL_WAIT, HANDLESS_WAIT, LONG_COVER, PATIENCE, TRUSTED_WAIT


@dataclass(frozen=True)
class Doubts:
    """What the tracker keeps in mind from one ruling to the next."""

    #: Moves that came out of turn while part of the board, and perhaps the missing move, was hidden.
    excused: tuple[Entry, ...] = ()
    #: For each chip withdrawn as a misread, the log that still held it, in case the misread was its going.
    withdrawn: Mapping[Space, MoveLog] = field(default_factory=dict)
    #: Whether this game began as the last was cleared away, so that its start may hold a chip of that one.
    follows_a_game: bool = False


@dataclass(frozen=True)
class Ruling:
    """A rule's proposal, built up command by command. Nothing has happened until the tracker adopts it."""

    #: The match with the commands applied, and the events that they gave.
    match: Match
    doubts: Doubts
    events: tuple[Event, ...] = ()
    #: The changes that are hereby accounted for.
    settled: tuple[Change, ...] = ()
    #: The changes that no hand made after all, and that must prove themselves by lasting.
    handless: tuple[Change, ...] = ()
    #: Whether moves were played, which accounts for every chip that went and came back meanwhile.
    played: bool = False
    #: Whether the board has been cleared, and this game is over.
    swept: bool = False

    def then(self, *commands: Command) -> Self:
        ruling = self
        for command in commands:
            match, events = apply(ruling.match, command)
            ruling = replace(ruling, match=match, events=ruling.events + events)
        return ruling

    def settling(self, *changes: Change) -> Self:
        return replace(self, settled=self.settled + changes)

    def excusing(self, excused: tuple[Entry, ...]) -> Self:
        return replace(self, doubts=replace(self.doubts, excused=excused))


@dataclass(frozen=True)
class Evidence:
    """The match and what the camera has seen. Rules read it and change nothing."""

    #: The ruling to build on: an empty one, or the first part of a longer one.
    ruling: Ruling
    camera: Changes

    @property
    def match(self) -> Match:
        return self.ruling.match

    @property
    def log(self) -> MoveLog:
        return self.match.log

    @property
    def game(self) -> Game:
        return self.match.game

    @property
    def doubts(self) -> Doubts:
        return self.ruling.doubts

    def after(self, ruling: Ruling) -> Self:
        return replace(self, ruling=ruling)

    def age(self, change: Change) -> float:
        return self.camera.clock - change.noticed

    @cached_property
    def changes(self) -> list[Change]:
        """Those that a hand made or that have lasted, in the order in which they came to rest."""
        pending = sorted(self.camera.pending.values(), key=lambda change: change.rested)
        return [change for change in pending if change.touched or self._has_lasted(change)]

    @cached_property
    def batch(self) -> list[Change]:
        """The changes whose hands have gone, with all else from the same visits. None once the game is won."""
        ripe = [] if self.game.winner else [change for change in self.changes if self.camera.is_ripe(change)]
        return [change for change in self.changes if any(r is change or misreads.same_visit(r, change) for r in ripe)]

    @property
    def overdue(self) -> list[Change]:
        """The batch, once it has lasted too long to be half of something that is still being done."""
        return self.batch if self.batch and self.age(self.batch[0]) >= FOUL_WAIT else []

    @property
    def suspect(self) -> Change | None:
        """The oldest overdue change, once no hand is about that may yet put it right."""
        for oldest in self.overdue[:1]:
            if not (self.camera.busy or oldest.space in self.camera.hidden) or self.age(oldest) >= PATIENCE + FOUL_WAIT:
                return oldest
        return None

    def may_hide_move(self, side: Colour | None, before: float, index: int | None = None) -> bool:
        """Whether a space that is still unreadable may hold a move of `side`, made `before` a time.

        The move would be the next, or else come at `index` of the log.
        """
        game, camera, earlier = self.game, self.camera, self.log.entries[:index]
        # The move before it may have lain under an arm for a while, or for any time if it was made out of sight.
        after = earlier[-1].time - LONG_COVER if earlier and not earlier[-1].unseen else -math.inf
        barred = game.locked | {space for space, chip in game.chips.items() if chip is side}
        return any(
            since <= before and not (space.is_corner or space in barred) and camera.may_be_reached(space, after)
            for space, since in camera.hidden.items()
        )

    def _has_lasted(self, change: Change) -> bool:
        trusted = change.space in self.game.chips and not misreads.is_doubtful(self.log, change.space)
        return self.age(change) >= (TRUSTED_WAIT if trusted else HANDLESS_WAIT)
