"""Where the app keeps things. Neither folder is made here, since reading shouldn't leave one behind."""

import os
from pathlib import Path

from companion.device.host import is_android

HOME_VARIABLE = "SEQUENCE_COMPANION_HOME"


def data_folder() -> Path:
    """The folder of stored games and settings."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser()
    if is_android():
        from companion.device.android.system import private_folder

        return private_folder()
    import platformdirs

    return platformdirs.user_data_path("sequence-companion", appauthor=False)


def export_folder() -> Path:
    """A computer's folder for records and pictures, where people can find them."""
    if os.environ.get(HOME_VARIABLE):
        return data_folder() / "exports"
    import platformdirs

    return platformdirs.user_documents_path() / "Sequence Companion"
