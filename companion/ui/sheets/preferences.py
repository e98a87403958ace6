"""The settings."""

from collections.abc import Iterator
from dataclasses import replace

from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.session import Session
from companion.ui.shell import Sheet
from companion.ui.widgets.buttons import Choice, toggle
from companion.ui.widgets.text import Text


def first_game_toggle(session: Session) -> Choice:
    return toggle(
        "First game",
        "Leave out the table-talk penalty.",
        session.settings.first_game,
        lambda on: session.change_settings(replace(session.settings, first_game=on)),
    )


def preferences_sheet(session: Session) -> Sheet:
    def contents() -> Iterator[Widget]:
        if session.announcer.has_voice:
            yield toggle(
                "Voice",
                "Speak Sequences, the win, warnings and answers.",
                not session.settings.muted,
                lambda on: session.change_settings(replace(session.settings, muted=not on)),
            )
            yield toggle(
                "Speak every move",
                "Call out each chip by its card.",
                session.settings.speak_moves,
                lambda on: session.change_settings(replace(session.settings, speak_moves=on)),
            )
        else:
            yield Text("This device has no voice, so nothing is spoken.", theme.SMALL, theme.MIST)
        yield toggle(
            "Teaching mode",
            "Show the spaces that would complete a Sequence. The rules forbid coaching in a real game.",
            session.settings.teaching,
            lambda on: session.change_settings(replace(session.settings, teaching=on)),
        )
        yield first_game_toggle(session)

    return Sheet("Settings", contents)
