"""Carries out what the presenter wants to happen once: speech, a flash, a message or a file."""

from typing import assert_never

from companion import device
from companion.presenter.cues import Chime, Cue, Flash, Hush, SaveFile, SavePicture, Say, Toast
from companion.ui.background import on_window_thread
from companion.ui.chime import chime
from companion.ui.exports import export
from companion.ui.poster import draw_poster
from companion.ui.shell import Shell


def perform(cue: Cue, shell: Shell, voice: device.Voice) -> None:
    match cue:
        case Say():
            voice.say(cue.text)
        case Chime():
            chime(cue)
        case Hush():
            voice.stop()
            shell.show_flash(None)
        case Flash():
            shell.show_flash(cue)
        case Toast():
            shell.toast(cue.text)
        case SaveFile(content=content):
            export(cue.name, lambda file: file.write(content), cue.media_type, on_window_thread(shell.toast))
        case SavePicture():
            picture = draw_poster(cue.poster)
            export(cue.name, lambda file: picture.save(file, "PNG"), "image/png", on_window_thread(shell.toast))
        case _:
            assert_never(cue)
