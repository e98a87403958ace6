"""What the browser does for the app and what it refuses, in words for the players."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.presenter.blocks import Notice

_STORE_TROUBLE = {
    "full": "This device's storage is full, so new moves last only while this page is open. "
    "Free some space, or save the history as a file (Menu, History).",
    "refused": "The browser refuses to store games, so this one lasts only while this page is open. "
    "Allow this site to store data, or save the history as a file (Menu, History).",
}
_ONLINE_ONLY = "The browser didn't keep the app, so it needs the network each time it starts."
_RESTARTED = "The app stopped and has started again, with the game as it was."
_QUESTIONS_TROUBLE = {
    "awaited": "Rules questions wait for a download, this once. Games are followed meanwhile.",
    "missed": "Rules questions need the network once, to finish a download. Games are followed without it.",
}


@dataclass(frozen=True)
class BrowserReport:
    """As the page reports them."""

    version: str = ""
    #: "full", "refused", or "" while every change is stored.
    store: str = ""
    #: Whether the browser has promised not to erase the games to make room.
    persistent: bool = False
    #: What the browser says that the site may still store, if it says.
    free_mb: int | None = None
    offline: bool = True
    #: "awaited", "kept" or "missed": the question models, which are downloaded last.
    questions: str = "awaited"
    #: Whether a new version has been downloaded.
    update: bool = False
    #: Whether a worker has died since the page was opened.
    restarted: bool = False

    @property
    def questions_trouble(self) -> str:
        return _QUESTIONS_TROUBLE.get(self.questions, "")


def notices(conditions: BrowserReport) -> Iterator[Notice]:
    if conditions.store:
        yield Notice("Games aren't being stored", _STORE_TROUBLE[conditions.store], "urgent")
    if conditions.restarted:
        yield Notice(text=_RESTARTED)
    if not conditions.offline:
        yield Notice(text=_ONLINE_ONLY)
    elif conditions.questions == "missed":
        yield Notice(text=conditions.questions_trouble)


def facts(now: BrowserReport) -> Iterator[tuple[str, str]]:
    erasing = (
        "The browser has agreed to keep them until you clear this site's data."
        if now.persistent
        else "A browser may erase them to make room, and Safari does after a week without a visit. "
        "Add the app to the Home Screen, and save the history as a file now and then."
    )
    yield "Storage", _STORE_TROUBLE.get(now.store) or f"Games are stored on this device only. {erasing}"
    if now.free_mb is not None:
        yield "Storage", f"The browser allows {now.free_mb:,} MB more."
    update = " A new one is ready, and takes over when no game is in progress." if now.update else ""
    yield "Version", f"Its build is {now.version}.{update}"
    if now.restarted:
        yield "Version", _RESTARTED
    network = now.questions_trouble or "The app works without one."
    yield "The network", f"{network if now.offline else _ONLINE_ONLY} It sends nothing anywhere."
    yield "Licences", "It is built with the works of others: see licences/index.txt at this app's address."
