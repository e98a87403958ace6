"""Carries out what the presenter wants to happen once: speech, a moment, a message or a file."""

from collections.abc import Callable
from pathlib import Path
from typing import assert_never

from companion import device
from companion.presenter.cues import Chime, Cue, Hush, Moment, SaveFile, SavePicture, Say, Toast
from companion.ui.background import in_background, on_window_thread
from companion.ui.chime import chime
from companion.ui.poster import as_png, draw_poster
from companion.ui.shell import Shell


def perform(cue: Cue, shell: Shell, voice: device.Voice) -> None:
    match cue:
        case Say():
            voice.say(cue.text)
        case Chime():
            chime()
        case Hush():
            voice.stop()
            shell.show_moment(None)
        case Moment():
            shell.show_moment(cue)
        case Toast():
            shell.toast(cue.text)
        case SaveFile():
            _export(cue.name, lambda: cue.content, cue.media_type, shell)
        case SavePicture():
            picture = draw_poster(cue)
            _export(cue.name, lambda: as_png(picture), "image/png", shell)
        case _:
            assert_never(cue)


def _export(name: str, content: Callable[[], bytes], media_type: str, shell: Shell) -> None:
    def tell(outcome: Path | OSError) -> None:
        if isinstance(outcome, Path):
            shell.toast(f"Saved as {outcome}")
        else:
            shell.toast(f"It couldn’t be saved: {outcome.strerror or outcome}.")

    in_background(lambda: device.export_file(name, content(), media_type, on_window_thread(tell)))
