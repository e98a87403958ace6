"""One game in progress: the camera proposes, the table decides.

    table = Table(Settings(players=4, names=("Ann", "Bo")), Store(folder))
    table.subscribe(lambda event: print(event.sentence))
    Runner(table).follow(lambda: open_source("0"))    # or, with no thread, table.step(frame) for each frame
    table.view().score

`Table` takes frames and what players do, and `TableView` is all that a screen shows. The rooms behind this door,
`match`, `tracking` and `storage`, are for nobody else to import.
"""

from companion.table.camera_status import CameraState, CameraStatus
from companion.table.feed import Sighting
from companion.table.match.events import (
    Corrected,
    Doubted,
    Ended,
    Event,
    Mishap,
    Noted,
    Penalised,
    Placed,
    Removed,
    SequenceMade,
    Started,
    Swept,
    Warned,
    Won,
)
from companion.table.match.fouls import Foul, FoulCode
from companion.table.match.names import MAX_NAME, names_in, person
from companion.table.match.recap import Recap
from companion.table.match.refusals import Refused, ThirdSide
from companion.table.match.seating import Player, describe_penalty
from companion.table.match.settings import Settings
from companion.table.runner import Pipeline, Runner
from companion.table.storage.database import StoreError
from companion.table.storage.feats import Feats
from companion.table.storage.history import History, Standing
from companion.table.storage.history_file import HISTORY_FILE, MAX_HISTORY_BYTES
from companion.table.storage.loading import Imported, Undoable
from companion.table.storage.saved import GameSummary, SavedGame
from companion.table.storage.spreadsheet import as_csv
from companion.table.storage.store import Store
from companion.table.table import Table
from companion.table.tracking.differences import Difference
from companion.table.tracking.doubts import Doubt
from companion.table.videos import KEPT_GB, VideoKeeper, kept_game
from companion.table.view import TableView
from vision.reading import Cause

__all__ = [
    "HISTORY_FILE",
    "KEPT_GB",
    "MAX_HISTORY_BYTES",
    "MAX_NAME",
    "CameraState",
    "CameraStatus",
    "Cause",
    "Corrected",
    "Difference",
    "Doubt",
    "Doubted",
    "Ended",
    "Event",
    "Feats",
    "Foul",
    "FoulCode",
    "GameSummary",
    "History",
    "Imported",
    "Mishap",
    "Noted",
    "Penalised",
    "Pipeline",
    "Placed",
    "Player",
    "Recap",
    "Refused",
    "Removed",
    "Runner",
    "SavedGame",
    "SequenceMade",
    "Settings",
    "Sighting",
    "Standing",
    "Started",
    "Store",
    "StoreError",
    "Swept",
    "Table",
    "TableView",
    "ThirdSide",
    "Undoable",
    "VideoKeeper",
    "Warned",
    "Won",
    "as_csv",
    "describe_penalty",
    "kept_game",
    "names_in",
    "person",
]
