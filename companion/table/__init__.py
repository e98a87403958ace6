"""One game in progress: the camera proposes, the table decides.

    table = Table(Settings(players=4, names=("Ann", "Bo")), Store(folder))
    table.subscribe(lambda event: print(event.sentence))
    Pipeline(open_source("0"), table).start()
    table.view().score

`Table` takes what players do, `TableView` is all that a screen shows, and `Store` holds the history.
"""

from companion.game import describe_five, describe_move, describe_score
from companion.table.events import (
    Corrected,
    Ended,
    Event,
    Found,
    Lost,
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
from companion.table.referee import Foul, FoulCode
from companion.table.saved import GameSummary, SavedGame
from companion.table.settings import MAX_NAME, Player, Refused, Settings
from companion.table.store import Standing, Store, StoreError
from companion.table.table import Table
from companion.table.view import Camera, Outlook, TableView

__all__ = [
    "MAX_NAME",
    "Camera",
    "Corrected",
    "Ended",
    "Event",
    "Foul",
    "FoulCode",
    "Found",
    "GameSummary",
    "Lost",
    "Noted",
    "Outlook",
    "Pipeline",
    "Placed",
    "Player",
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
    "describe_move",
    "describe_score",
]
