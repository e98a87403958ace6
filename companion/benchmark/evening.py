"""A long evening of drawn games and rematches, followed and stored by one table."""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from companion.benchmark.games import Script, scripts
from companion.benchmark.process import memory_mb
from companion.benchmark.tally import Figures
from companion.table import Corrected, Event, Pipeline, Placed, Removed, Settings, Store, Swept, Table, Warned, Won
from vision.drawn.conditions import within_limits
from vision.drawn.film import Film
from vision.drawn.steps import Step

_TILT, _FILL = 50, 0.85  # degrees at most, as from a tablet on the box; and room for the board to be bumped


def _compared(script: Script, events: list[Event]) -> dict[str, int]:
    said = [(isinstance(e, Placed), e.colour, e.space) for e in events if isinstance(e, Placed | Removed)]
    right = sum(block.size for block in SequenceMatcher(None, said, script.moves, False).get_matching_blocks())
    winners = [event.colour for event in events if isinstance(event, Won)]
    return {
        "moves": len(script.moves),
        "false": len(said) - right,
        "missed": len(script.moves) - right,
        "corrections": sum(isinstance(event, Corrected) for event in events),
        "warnings": sum(isinstance(event, Warned) for event in events),
        "wrong_winner": int(winners != ([script.winner] if script.winner else [])),
        "sweep_missed": int(sum(isinstance(event, Swept) for event in events) != 1),
    }


def evening(minutes: float, seed: int) -> Iterator[Figures]:
    """A row for each game, until the first that ends after so many minutes of play."""
    conditions = within_limits(np.random.default_rng([seed, 1]))
    events: list[Event] = []
    rows: list[Figures] = []

    def steps() -> Iterator[Step]:
        # The film asks for a step only when the last is over, so each game is judged as it ends.
        for number, script in enumerate(scripts(seed), 1):
            yield from script.steps
            figures = {"minute": round(pipeline.time / 60, 1), **_compared(script, events), "mb": memory_mb("VmRSS")}
            rows.append({"measure": f"game {number}", **figures})
            events.clear()
            if pipeline.time >= 60 * minutes:
                return

    with TemporaryDirectory() as folder:
        table = Table(Settings(sides=2), Store(Path(folder)))
        table.subscribe(events.append)
        view = replace(conditions, tilt=min(conditions.tilt, _TILT), fill=_FILL)
        pipeline = Pipeline(Film(steps(), seed, conditions=view), table)
        pipeline.run()
    yield from rows
