"""Android's voice. plyer's binds a new engine for every sentence, never frees it, and can't be stopped."""

import threading
import time

from jnius import PythonJavaClass, autoclass, java_method

from companion.device.android.system import activity

#: Seconds that the engine may take to start before a sentence is given up.
START_WAIT = 5.0
#: Seconds between asking whether a sentence has ended. Android's listener for that is an abstract class.
POLL_EVERY = 0.1

_SUCCESS = 0
_QUEUE_ADD = 1

_Locale = autoclass("java.util.Locale")
_TextToSpeech = autoclass("android.speech.tts.TextToSpeech")


class _Started(PythonJavaClass):
    __javainterfaces__ = ("android/speech/tts/TextToSpeech$OnInitListener",)

    def __init__(self) -> None:
        super().__init__()
        self.done = threading.Event()
        self.works = False

    @java_method("(I)V")
    def onInit(self, status: int) -> None:
        self.works = status == _SUCCESS
        self.done.set()


_started = _Started()
_speech = _TextToSpeech(activity, _started)


class AndroidEngine:
    def __init__(self) -> None:
        self._text: str | None = None

    def start(self, text: str) -> None:
        self._text = text

    def wait(self) -> None:
        if not (_started.done.wait(START_WAIT) and _started.works) or (text := self._text) is None:
            return
        _speech.setLanguage(_Locale.US)
        _speech.speak(text, _QUEUE_ADD, None)
        time.sleep(POLL_EVERY)
        while _speech.isSpeaking():
            time.sleep(POLL_EVERY)

    def stop(self) -> None:
        self._text = None
        if _started.works:
            _speech.stop()
