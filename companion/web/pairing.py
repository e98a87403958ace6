"""The two secrets that let a device in, kept so that paired devices outlast a restart."""

import json
import re
import secrets
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from companion.web.errors import ServeError
from companion.web.private_files import write_private

VERSION = 1
#: 128 bits can't be guessed, and still fit a QR code that scans from across a room.
SECRET_BYTES = 16
_SECRET = re.compile(r"[0-9a-f]{32}")


class Role(StrEnum):
    TABLE = "table"
    SCOREBOARD = "scoreboard"


def _new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


@dataclass(frozen=True)
class Pairing:
    table: str = field(default_factory=_new_secret, repr=False)
    scoreboard: str = field(default_factory=_new_secret, repr=False)

    def role_of(self, secret: str) -> Role | None:
        if not secret.isascii():
            return None
        if secrets.compare_digest(secret, self.table):
            return Role.TABLE
        if secrets.compare_digest(secret, self.scoreboard):
            return Role.SCOREBOARD
        return None


def load_pairing(folder: Path, *, renew: bool = False) -> Pairing:
    """The kept secrets; new ones on first use, if the file is damaged, or to shut out every paired device."""
    path = folder / "pairing.json"
    if not renew and (kept := _read(path)):
        return kept
    pairing = Pairing()
    content = {"version": VERSION, "table": pairing.table, "scoreboard": pairing.scoreboard}
    write_private(path, json.dumps(content).encode())
    return pairing


def _read(path: Path) -> Pairing | None:
    try:
        content = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    match content:
        case {"version": int(version)} if version > VERSION:
            raise ServeError(f"{path} is from a newer Sequence Companion. Update this one, or delete that file.")
        case {"table": str(table), "scoreboard": str(scoreboard)} if table != scoreboard:
            if _SECRET.fullmatch(table) and _SECRET.fullmatch(scoreboard):
                return Pairing(table, scoreboard)
    return None
