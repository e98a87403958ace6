"""Listens for the presenter: with the app's own recogniser on a computer, and with the system's on Android."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

from companion import device
from companion.hearing import Attention, Heard, HearingError

#: Seconds between asking whether the app's own voice has ended, and how often it must have: it may be about to start.
_POLL, _QUIET_POLLS = 0.05, 8
_FAULT = "Listening has stopped, through a fault in the app."


class Ears:
    """`tell` is called on any thread. With the microphone off, no model is held."""

    def __init__(self, voice: device.Voice, tell: Callable[[Heard], object]) -> None:
        self._voice, self._tell = voice, tell
        self._attention: Attention | None = None
        self._opened_for: object = None
        self._closed = False
        #: Set to end the thread that is listening.
        self._ended = threading.Event()

    def attend(self, attention: Attention | None, presenter: object) -> None:
        """Another `presenter` knows nothing of a microphone that was opened for the last."""
        self._attention, opened_for = attention, presenter if attention and not self._closed else None
        if opened_for is not self._opened_for:
            self._ended.set()
            self._opened_for, self._ended = opened_for, threading.Event()
            if opened_for:
                threading.Thread(target=self._run, args=(self._ended,), name="ears", daemon=False).start()

    def close(self) -> None:
        self._closed = True
        self._ended.set()

    def _run(self, ended: threading.Event) -> None:
        def tell(heard: Heard) -> None:
            if not ended.is_set():
                self._tell(heard)

        try:
            (self._dictate if device.is_android() else self._listen)(ended, tell)
        except HearingError as error:
            tell(Heard("failed", str(error)))
        except Exception:
            logging.getLogger(__name__).exception("Listening failed.")
            tell(Heard("failed", _FAULT))

    def _listen(self, ended: threading.Event, tell: Callable[[Heard], None]) -> None:
        from companion.hearing.models import load_listener

        with closing(device.record(bool)) as trial:  # Without a microphone, nothing is worth downloading.
            next(trial)
        listener = load_listener(lambda share: tell(Heard("fetching", f"{share:.0%}")))
        if ended.is_set():
            return
        with closing(device.record(lambda: self._voice.speaking)) as blocks:
            for count, (samples, speaking) in enumerate(blocks):
                attention = self._attention
                if ended.is_set() or attention is None:
                    return
                if not count:
                    tell(Heard("ready"))
                for heard in listener.hear(samples, attention, speaking=speaking):
                    tell(heard)

    def _dictate(self, ended: threading.Event, tell: Callable[[Heard], None]) -> None:
        """The system's recogniser takes one phrase for each invitation."""

        def report(invitation: int, words: str | HearingError) -> None:
            if words:
                tell(Heard("failed" if isinstance(words, HearingError) else "reply", str(words), invitation))
            tell(Heard("lapse", invitation=invitation))

        tell(Heard("ready"))
        taken = quiet = 0
        while not ended.wait(_POLL):
            invitation = self._attention.invitation if self._attention else taken
            quiet = 0 if invitation == taken or self._voice.speaking else quiet + 1
            if quiet == _QUIET_POLLS:
                taken = invitation
                device.dictate(partial(report, taken))
        device.dictate(None)
