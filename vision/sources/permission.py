"""macOS's leave to use a camera. OpenCV asks for it too, but fails at once instead of waiting for the answer."""

import sys
import threading

from vision.files import MediaError

REFUSED = "macOS doesn't allow the camera. Allow it in System Settings, under Privacy & Security, Camera"


def wait_for_camera_permission() -> None:
    """Returns once a camera may be opened, which the first time is when someone answers. Raises MediaError."""
    if sys.platform == "darwin":
        import AVFoundation

        device, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
        if device.authorizationStatusForMediaType_(video) == AVFoundation.AVAuthorizationStatusNotDetermined:
            answered = threading.Event()
            device.requestAccessForMediaType_completionHandler_(video, lambda _granted: answered.set())
            answered.wait()
        if device.authorizationStatusForMediaType_(video) != AVFoundation.AVAuthorizationStatusAuthorized:
            raise MediaError(REFUSED)
