"""How this device is doing, and a file that tells a developer so."""

import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime

from companion import __version__
from companion.game import format_record
from companion.presenter.blocks import Block, Screen, Text, button, row
from companion.presenter.cues import SaveFile
from companion.presenter.page import Page, PageContext
from companion.presenter.picture import LONGEST
from vision.annotate import board_only
from vision.recording import HEADER

#: Seconds for which the figures stand, so that they can be read.
REFRESH = 2.0
_REPORT = (
    "A report is one file with these figures, what the camera saw of this game, and one picture of the board alone. "
    "It holds no names. Nothing is sent: you choose who gets it."
)


class ThisAppPage(Page):
    def __init__(self, presenter: PageContext) -> None:
        super().__init__(presenter)
        self._figures, self._read_at = self.table.camera_log.figures, presenter.clock()

    def advance(self, now: float) -> float:
        if now >= self._read_at + REFRESH:
            self._figures, self._read_at = self.table.camera_log.figures, now
        return self._read_at + REFRESH

    def screen(self) -> Screen:
        report = button("Report a problem", self._report, icon="flag")
        return Screen("this app", "This app", body=tuple(self._body()), foot=(row(report),))

    def _body(self) -> Iterator[Block]:
        yield Text(_REPORT, "small", "quiet")
        for label, text in self._facts().items():
            yield Text(label, "label")
            yield Text(text)

    def _facts(self) -> dict[str, str]:
        """They go into the report, so none may quote a name, a path or an error's message."""
        host, figures, games = self.presenter.host, self._figures, len(self.view.history.games)
        camera = "No pictures are coming from a camera."
        if figures:
            camera = (
                f"The picture has {figures.width} × {figures.height} pixels. The app looks at "
                f"{figures.frames_per_second:.1f} frames a second, and each takes {figures.frame_ms:.0f} ms. "
                "It aims for 10 frames, or 5 while nothing moves."
            )
        storage = (
            f"The history has {games} game{'s' * (games != 1)}." if self.table.store else "This game isn't stored."
        )
        if self.table.store_troubles:
            storage += " There is trouble with storing games."
        voice = "The voice is turned off in the settings." if self.presenter.preferences.muted else "The voice is on."
        facts = {
            "Camera": camera,
            "Storage": storage,
            "Voice": voice if host.can_speak else "This device has no voice that works offline, so nothing is spoken.",
            "Version": f"This is Sequence Companion {__version__}.",
        }
        for label, text in host.facts():
            facts[label] = f"{facts.get(label, '')} {text}".strip()
        return facts

    def _report(self) -> None:
        log, presenter = self.table.camera_log, self.presenter
        figures, observations, clearest = log.figures, log.observations, log.clearest
        head = {
            **HEADER,
            "version": __version__,
            "camera": asdict(figures) if figures else None,
            "facts": self._facts(),
            "record": format_record(self.view.game),
        }

        def save(jpeg: bytes) -> None:
            picture = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}" if jpeg else None
            content = json.dumps({**head, "picture": picture}).encode() + b"\n" + observations
            presenter.cue(
                SaveFile(f"sequence-report-{datetime.now():%Y-%m-%d-%H%M}.jsonl", "application/jsonl", content)
            )

        if clearest and clearest.sight.pose:
            presenter.host.compress(board_only(clearest.frame.pixels, clearest.sight.pose, LONGEST)[0], save)
        else:
            save(b"")
