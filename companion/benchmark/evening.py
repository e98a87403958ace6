"""A long evening of drawn games and rematches, followed and stored by one table."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from companion.benchmark.faults import faults
from companion.benchmark.games import scripts
from companion.benchmark.process import memory_mb
from companion.benchmark.tally import Figures
from companion.table import Event, Pipeline, Settings, Store, Swept, Table
from vision.drawn.conditions import within_limits
from vision.drawn.film import Film
from vision.drawn.restless import RESTLESS
from vision.drawn.steps import Step

_TILT, _FILL = 50, 0.85  # degrees at most, as from a tablet on the box; and room for the board to be bumped


def evening(minutes: float, seed: int, *, restless: bool = False) -> Iterator[Figures]:
    """A row for each game, until the first that ends after so many minutes of play."""
    conditions = within_limits(np.random.default_rng([seed, 1]))
    events: list[Event] = []
    rows: list[Figures] = []

    def steps() -> Iterator[Step]:
        # The film asks for a step only when the last is over, so each game is judged as it ends.
        for number, script in enumerate(scripts(seed), 1):
            yield from script.steps
            sweeps = sum(isinstance(event, Swept) for event in events)
            figures = {**faults(script.moves, script.winner, events), "sweep_missed": int(sweeps != 1)}
            minute = round(pipeline.time / 60, 1)
            rows.append({"measure": f"game {number}", "minute": minute, **figures, "mb": memory_mb("VmRSS")})
            events.clear()
            if pipeline.time >= 60 * minutes:
                return

    with TemporaryDirectory() as folder:
        table = Table(Settings(sides=2), Store(Path(folder)))
        table.subscribe(events.append)
        view = replace(conditions, tilt=min(conditions.tilt, _TILT), fill=_FILL)
        pipeline = Pipeline(Film(steps(), seed, conditions=view, camera=RESTLESS if restless else None), table)
        pipeline.run()
    yield from rows
