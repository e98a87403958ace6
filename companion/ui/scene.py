"""What a drawn board shows: a position, and the marks that point things out on it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from companion.answers import Diagram
from companion.game import SPACES, Chips, Colour, Game, Place, Remove, Sequence, Space
from companion.table import TableView


@dataclass(frozen=True)
class Scene:
    chips: Chips = field(default_factory=dict)
    sequences: tuple[Sequence, ...] = ()
    locked: frozenset[Space] = frozenset()
    corners_used: Mapping[Space, tuple[Colour, ...]] = field(default_factory=dict)
    #: Where the last move was made.
    last: Space | None = None
    lit: frozenset[Space] = frozenset()
    #: Whether the spaces that are not lit are dimmed.
    spotlight: bool = False
    #: Spaces that a warning is about.
    flagged: frozenset[Space] = frozenset()
    #: Spaces that a diagram crosses out.
    barred: frozenset[Space] = frozenset()
    unsure: frozenset[Space] = frozenset()
    #: Spaces that the camera has never seen.
    hidden: frozenset[Space] = frozenset()
    #: Teaching mode's open spaces, each with the sides that it would give a Sequence.
    hints: Mapping[Space, tuple[Colour, ...]] = field(default_factory=dict)
    #: Clockwise, from row 1 on top.
    quarter_turns: int = 0

    @classmethod
    def of(cls, game: Game) -> Self:
        last = game.moves[-1] if game.moves else None
        space = last.space if isinstance(last, Place | Remove) else None
        return cls(dict(game.chips), game.sequences, game.locked, game.corners_used, space)

    @classmethod
    def of_table(cls, view: TableView) -> Self:
        hints: dict[Space, tuple[Colour, ...]] = {}
        for threat in view.threats:
            hints[threat.space] = (*hints.get(threat.space, ()), threat.colour)
        return replace(
            cls.of(view.game),
            flagged=frozenset(foul.space for foul in view.warnings),
            unsure=view.outlook.unsure,
            hidden=frozenset(space for space in SPACES if view.board[space.row][space.column] == "?"),
            hints=hints,
            quarter_turns=view.outlook.quarter_turns,
        )

    @classmethod
    def of_diagram(cls, diagram: Diagram) -> Self:
        return cls(dict(diagram.chips), diagram.sequences, lit=frozenset(diagram.lit), barred=frozenset(diagram.barred))

    def pointing_at(self, spaces: Iterable[Space]) -> Self:
        """With these spaces lit and all others dimmed; unchanged for none."""
        lit = frozenset(spaces)
        return replace(self, lit=lit, spotlight=bool(lit))
