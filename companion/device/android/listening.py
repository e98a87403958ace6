"""Android's speech input. plyer's has no callback, and lets its listener be freed while Java still calls it."""

from collections.abc import Callable
from typing import Any

from android.runnable import run_on_ui_thread
from jnius import PythonJavaClass, autoclass, java_method

from companion.device.android import system
from companion.hearing import HearingError

PERMISSION = "android.permission.RECORD_AUDIO"
NOT_ALLOWED = "The app may not use the microphone. Allow it in the system's settings, or type the question."
FAILED = "Android's speech recogniser failed, with error {code}. It may lack offline English. You can still type."
#: SpeechRecognizer's errors for silence, and for sounds that were no words.
_NOTHING_SAID = (6, 7)

OnPhrase = Callable[[str | HearingError], object]

_Intent = autoclass("android.content.Intent")
_Bundle = autoclass("android.os.Bundle")
_Recognizer = autoclass("android.speech.SpeechRecognizer")


class _Listener(PythonJavaClass):
    """Its recogniser is used only on Android's UI thread, as SpeechRecognizer demands."""

    __javainterfaces__ = ("android/speech/RecognitionListener",)

    def __init__(self) -> None:
        super().__init__()
        self.recognizer: Any = None
        self.heard: OnPhrase | None = None
        #: Who waits for a phrase, or for the permission before it.
        self.wanted: OnPhrase | None = None

    def finish(self, words: str | HearingError) -> None:
        heard, self.heard = self.heard, None
        if heard is not None:
            self.recognizer.destroy()
            heard(words)

    @java_method("(Landroid/os/Bundle;)V")
    def onResults(self, results: Any) -> None:
        guesses = results.getStringArrayList("results_recognition")
        self.finish(str(guesses.get(0)) if guesses is not None and guesses.size() else "")

    @java_method("(I)V")
    def onError(self, code: int) -> None:
        self.finish("" if code in _NOTHING_SAID else HearingError(FAILED.format(code=code)))

    # pyjnius needs every method of the interface, though these tell nothing of use.
    @java_method("(Landroid/os/Bundle;)V")
    def onReadyForSpeech(self, _details: Any) -> None: ...

    @java_method("()V")
    def onBeginningOfSpeech(self) -> None: ...

    @java_method("(F)V")
    def onRmsChanged(self, _decibels: float) -> None: ...

    @java_method("([B)V")
    def onBufferReceived(self, _sound: Any) -> None: ...

    @java_method("()V")
    def onEndOfSpeech(self) -> None: ...

    @java_method("(Landroid/os/Bundle;)V")
    def onPartialResults(self, _results: Any) -> None: ...

    @java_method("(ILandroid/os/Bundle;)V")
    def onEvent(self, _kind: int, _details: Any) -> None: ...


_listener = _Listener()


def is_available() -> bool:
    return bool(_Recognizer.isRecognitionAvailable(system.activity))


def listen(heard: OnPhrase | None) -> None:
    def answered(granted: bool) -> None:
        if granted:
            _start(heard)
        elif heard:
            heard(HearingError(NOT_ALLOWED))

    _listener.wanted = heard
    if heard is None or system.is_allowed(PERMISSION):
        _start(heard)
    else:
        system.ask_for(PERMISSION, answered)


@run_on_ui_thread
def _start(heard: OnPhrase | None) -> None:
    _listener.finish("")
    if heard is None or heard is not _listener.wanted:
        return
    # A Bundle's methods have one type each, while pyjnius would have to guess among those of Intent.putExtra.
    extras = _Bundle()
    extras.putString("android.speech.extra.LANGUAGE_MODEL", "free_form")
    extras.putString("android.speech.extra.LANGUAGE", "en-US")
    extras.putBoolean("android.speech.extra.PREFER_OFFLINE", True)
    intent = _Intent("android.speech.action.RECOGNIZE_SPEECH")
    intent.putExtras(extras)
    _listener.recognizer, _listener.heard = _Recognizer.createSpeechRecognizer(system.activity), heard
    _listener.recognizer.setRecognitionListener(_listener)
    _listener.recognizer.startListening(intent)
