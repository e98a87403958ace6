import sys
import threading
from types import SimpleNamespace

import pytest

from vision.sources import MediaError, live, open_source

NOT_ASKED, REFUSED, ALLOWED = 0, 2, 3


class Mac:
    """AVCaptureDevice, whose answer comes later and on another thread. OpenCV opens nothing until it is yes."""

    def __init__(self, answer):
        self.status, self.answer, self.opened_when = NOT_ASKED, answer, []

    def authorizationStatusForMediaType_(self, _kind):
        return self.status

    def requestAccessForMediaType_completionHandler_(self, _kind, handler):
        def tap():
            self.status = self.answer
            handler(self.answer == ALLOWED)

        threading.Timer(0.05, tap).start()

    def open(self, *_):
        self.opened_when.append(self.status)


@pytest.mark.parametrize(
    ("answer", "opened_when", "cause"), [(ALLOWED, [ALLOWED], "there is none"), (REFUSED, [], "System Settings")]
)
def test_macos_opens_no_camera_before_the_answer(monkeypatch, answer, opened_when, cause):
    mac = Mac(answer)
    framework = SimpleNamespace(
        AVCaptureDevice=mac,
        AVMediaTypeVideo="vide",
        AVAuthorizationStatusNotDetermined=NOT_ASKED,
        AVAuthorizationStatusAuthorized=ALLOWED,
    )
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(live, "open_capture", mac.open)
    with pytest.raises(MediaError, match=cause):
        open_source("0")
    assert mac.opened_when == opened_when
