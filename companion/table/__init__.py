"""One game in progress: the camera proposes, the table decides.

    table = Table(Settings(players=4, names=("Ann", "Bo")), Store(folder))
    table.subscribe(lambda event: print(event.sentence))
    Pipeline(open_source("0"), table).start()
    table.view().score

`Table` takes what players do, `TableView` is all that a screen shows, and `Store` holds the history.
"""

from companion.game import describe_five, describe_score
from companion.table.events import (
    Corrected,
    Ended,
    Event,
    Noted,
    Placed,
    Removed,
    SequenceMade,
    Started,
    Swept,
    Warned,
    Won,
)
from companion.table.pipeline import Pipeline
from companion.table.referee import Foul
from companion.table.saved import GameSummary, SavedGame
from companion.table.settings import MAX_NAME, Refused, Settings
from companion.table.store import Standing, Store, StoreError
from companion.table.table import Table
from companion.table.view import Camera, TableView

__all__ = [
    "MAX_NAME",
    "Camera",
    "Corrected",
    "Ended",
    "Event",
    "Foul",
    "GameSummary",
    "Noted",
    "Pipeline",
    "Placed",
    "Refused",
    "Removed",
    "SavedGame",
    "SequenceMade",
    "Settings",
    "Standing",
    "Started",
    "Store",
    "StoreError",
    "Swept",
    "Table",
    "TableView",
    "Warned",
    "Won",
    "describe_five",
    "describe_score",
]
