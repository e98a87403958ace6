"""The switches."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from companion.presenter import boards
from companion.presenter.blocks import Block, Screen, Text, Toggle
from companion.presenter.cues import Hush
from companion.presenter.page import Page, PageContext
from companion.table import KEPT_GB


def first_game_toggle(presenter: PageContext) -> Toggle:
    on = presenter.table.view().settings.first_game

    def switch() -> None:
        presenter.table.configure(replace(presenter.table.view().settings, first_game=not on))
        presenter.prefer(first_game=not on)

    detail = "Teach the turn, the corners and the Jacks during play, and leave out the penalty for table talk."
    return Toggle("First game", detail, on, key="First game", do=switch)


class SettingsPage(Page):
    def screen(self) -> Screen:
        return Screen(
            "settings", "Settings", stage=boards.of_table(self.view), body=tuple(self._switches()), layout="backdrop"
        )

    def _switches(self) -> Iterator[Block]:
        presenter, chosen = self.presenter, self.presenter.preferences
        if presenter.host.can_wait_for_name:
            listens = "Keep the microphone on, and answer what follows “Hey referee”. No sound is stored."
            switch = partial(setattr, presenter.host, "hands_free", not presenter.host.hands_free)
            yield Toggle("Hands-free", listens, presenter.host.hands_free, key="Hands-free", do=switch)
        if presenter.host.has_voice:
            yield Toggle(
                "Voice", "Speak Sequences, the win and warnings.", not chosen.muted, key="Voice", do=self._mute
            )
            turns = partial(presenter.prefer, call_turns=not chosen.call_turns)
            by_name = "Say whose turn it is. Otherwise it says only what matters."
            yield Toggle("Call the turns", by_name, chosen.call_turns, key="Call the turns", do=turns)
            every_move = partial(presenter.prefer, speak_moves=not chosen.speak_moves)
            yield Toggle(
                "Speak every move",
                "Call out each chip by its card.",
                chosen.speak_moves,
                key="Speak every move",
                do=every_move,
            )
        else:
            yield Text("This device has no voice, so nothing is spoken.", "small", "quiet")
        if not chosen.muted:
            ticks = "Play a click for each move that the camera sees, and notes for a Sequence, a foul and the win."
            sounds = partial(presenter.prefer, sounds=not chosen.sounds)
            yield Toggle("Sounds", ticks, chosen.sounds, key="Sounds", do=sounds)
        hints = "Show the spaces that would complete a Sequence. The rules forbid coaching in a real game."
        yield Toggle("Teaching mode", hints, self.view.settings.teaching, key="Teaching mode", do=self._teach)
        yield first_game_toggle(presenter)
        if presenter.host.videos:
            kept = (
                f"Keep each game's video with its moves. Only the board is in the picture. "
                f"They are {presenter.host.videos_place}, and take {KEPT_GB} GB at most. Nothing is sent anywhere."
            )
            keep = partial(presenter.prefer, keep_video=not chosen.keep_video)
            yield Toggle("Keep videos", kept, chosen.keep_video, key="Keep videos", do=keep)

    def _mute(self) -> None:
        self.presenter.prefer(muted=not self.presenter.preferences.muted)
        self.presenter.cue(Hush())
        self.presenter.say("The voice is on.")

    def _teach(self) -> None:
        on = not self.view.settings.teaching
        self.table.configure(replace(self.view.settings, teaching=on))
        self.presenter.prefer(teaching=on)
