"""Writes the site into a folder."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from companion.hearing import HearingError
from companion.hearing.models import OnProgress, fetch_models
from companion.site import SiteError
from companion.site.contents import LIST, Files, site_files
from companion.site.runtimes import RUNTIMES, fetch


@dataclass(frozen=True)
class Built:
    version: str
    files: int
    size: int


def build_site(
    folder: Path,
    cache: Path | None = None,
    tell: Callable[[str], object] = lambda _: None,
    on_progress: OnProgress = lambda _: None,
) -> Built:
    """The folder may be new, empty or hold an earlier site, of which only that site's own files are replaced."""
    named, cache = cache, cache or platformdirs.user_cache_path("sequence-companion", appauthor=False) / "site"
    try:
        earlier = _earlier_site(folder)
        archives = {runtime: fetch(runtime, cache, tell) for runtime in RUNTIMES}
        files = site_files(archives, fetch_models(on_progress, named), cache)
        _write(files, folder, earlier)
    except HearingError as error:
        raise SiteError(str(error)) from None
    except OSError as error:
        raise SiteError(f"{error.filename or folder}: {error.strerror or error}") from None
    return Built(json.loads(files[LIST])["version"], len(files), sum(map(len, files.values())))


def _earlier_site(folder: Path) -> set[str]:
    """The paths that an earlier build listed. Hidden files, such as a repository's, don't make a folder another's."""
    if folder.exists() and not folder.is_dir():
        raise SiteError(f"{folder} is a file. Name a new or empty folder")
    if not folder.exists() or all(path.name.startswith(".") for path in folder.iterdir()):
        return set()
    try:
        listed = json.loads((folder / LIST).read_bytes())
        if listed["app"] == "sequence-companion":
            return {file["path"] for file in listed["files"]}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        pass
    raise SiteError(f"{folder} holds other files, which are left as they are. Name a new or empty folder")


def _write(files: Files, folder: Path, earlier: set[str]) -> None:
    """Nothing is replaced until all is written, so a full disk leaves the earlier site whole."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=folder) as drafts:
        for number, content in enumerate(files.values()):
            Path(drafts, str(number)).write_bytes(content)
        for number, path in enumerate(files):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            Path(drafts, str(number)).replace(folder / path)
    for found in list(folder.rglob("*")):
        if found.relative_to(folder).as_posix() in earlier - files.keys():
            found.unlink()
