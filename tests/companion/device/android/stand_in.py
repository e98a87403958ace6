"""A tablet, as far as the app uses one. It follows Android's documentation, and raises where that says a call fails."""

import queue
import threading
from types import SimpleNamespace

import cv2
import numpy as np

FRONT, BACK = 1, 0


class JavaException(Exception):
    pass


class ByteArray:
    """Like pyjnius's, it has a length and `tostring`, and offers no buffer."""

    def __init__(self, data):
        self._data = data

    def __len__(self):
        return len(self._data)

    def tostring(self):
        return self._data


def java_list(items):
    return SimpleNamespace(toArray=lambda: list(items), size=lambda: len(items), get=items.__getitem__)


def java_file(path):
    return SimpleNamespace(getAbsolutePath=lambda: path)


def nv21(pixels):
    """All of Y, then V and U in pairs."""
    planes = cv2.cvtColor(pixels, cv2.COLOR_BGR2YUV_I420).ravel()
    y, u, v = np.split(planes, [len(planes) * 4 // 6, len(planes) * 5 // 6])
    return y.tobytes() + np.column_stack([v, u]).tobytes()


class Camera:
    """android.hardware.Camera, with its Parameters."""

    def __init__(self, tablet, number):
        self.tablet, self.number = tablet, number
        self.applied = {"size": (640, 480), "focus": "auto"}
        self.texture, self.previewing, self.dead = None, False, False
        self.released = threading.Event()

    def _check(self, allowed=True):
        if self.released.is_set() or not allowed:
            raise JavaException

    def getParameters(self):
        self._check()
        wanted = dict(self.applied)
        sizes = [SimpleNamespace(width=width, height=height) for width, height in self.tablet.sizes]
        return SimpleNamespace(
            wanted=wanted,
            getSupportedPreviewSizes=lambda: java_list(sizes),
            getSupportedFocusModes=lambda: java_list(self.tablet.focus_modes),
            setPreviewSize=lambda *size: wanted.update(size=size),
            setPreviewFormat=lambda code: wanted.update(format=code),
            setFocusMode=lambda mode: wanted.update(focus=mode),
        )

    def setParameters(self, parameters):
        wanted = parameters.wanted
        self._check(wanted["size"] in self.tablet.sizes and wanted["focus"] in self.tablet.focus_modes)
        self._check(wanted.get("format", 17) == 17 and not self.previewing)
        self.applied = wanted

    def setPreviewTexture(self, texture):
        self._check()
        self.texture = texture

    def startPreview(self):
        self._check()
        self.previewing = self.texture is not None

    def setOneShotPreviewCallback(self, callback):
        self._check()
        if self.previewing and not self.dead:
            data = ByteArray(nv21(self.tablet.sensor_view(self.applied["size"])))
            threading.Thread(target=callback.onPreviewFrame, args=(data, self)).start()

    def release(self):
        self.released.set()


class Speech:
    """android.speech.tts.TextToSpeech, which takes no text until it has started."""

    def __init__(self, tablet, listener):
        self.tablet, self.listener, self.ready = tablet, listener, False

    def finish_starting(self):
        self.ready = True
        self.listener.onInit(0)

    def speak(self, text, _mode, _parameters):
        if self.ready:
            self.tablet.spoken.put(text)
        return 0 if self.ready else -1

    def setLanguage(self, _locale):
        return 0

    def isSpeaking(self):
        return False

    def stop(self):
        return 0


class Recognizer:
    """android.speech.SpeechRecognizer."""

    def __init__(self, tablet):
        self.tablet, self.listener, self.extras, self.destroyed = tablet, None, None, False

    def setRecognitionListener(self, listener):
        self.listener = listener

    def startListening(self, intent):
        assert self.tablet.on_ui_thread
        assert "android.permission.RECORD_AUDIO" in self.tablet.allowed
        self.extras = intent.extras

    def hear(self, *guesses):
        self.listener.onResults(SimpleNamespace(getStringArrayList={"results_recognition": java_list(guesses)}.get))

    def destroy(self):
        self.destroyed = True


class Bundle(dict):
    putString = putBoolean = dict.__setitem__


class Intent:
    def __init__(self, _action):
        self.extras = {}
        self.putExtras = self.extras.update


class Tablet:
    def __init__(self):
        self.lenses = [(FRONT, 270), (BACK, 90)]
        self.sizes = [(1920, 1080), (640, 480), (1280, 720), (1024, 768)]
        self.focus_modes = ["auto", "continuous-picture", "continuous-video"]
        self.version = SimpleNamespace(SDK_INT=34)
        self.rotation, self.level, self.flags = 0, 15, 0
        self.allowed, self.questions = {"android.permission.CAMERA"}, []
        self.cameras, self.camera_taken = [], False
        self.engines, self.spoken, self.recognizers = [], queue.SimpleQueue(), []
        self.on_ui_thread = False

    def sensor_view(self, size):
        """Blue, with red at the sensor's own top left."""
        pixels = np.full((size[1], size[0], 3), (200, 60, 20), np.uint8)
        pixels[:100, :100] = (20, 20, 220)
        return pixels

    def answer(self, granted):
        permissions, callback = self.questions[-1]
        self.allowed.update(permissions if granted else ())
        callback(permissions, [granted])

    def modules(self):
        """What python-for-android adds to `sys.modules`."""
        classes = self._classes()
        return {
            "jnius": SimpleNamespace(
                JavaException=JavaException,
                PythonJavaClass=object,
                autoclass=classes.__getitem__,
                cast=lambda _name, value: value,
                java_method=lambda _signature: lambda method: method,
            ),
            "android": SimpleNamespace(),
            "android.permissions": SimpleNamespace(
                check_permission=lambda permission: permission in self.allowed,
                request_permissions=lambda permissions, callback: self.questions.append((permissions, callback)),
            ),
            "android.runnable": SimpleNamespace(run_on_ui_thread=self._run_on_ui_thread),
        }

    def _classes(self):
        display = SimpleNamespace(getRotation=lambda: self.rotation)
        battery = SimpleNamespace(getIntProperty=lambda code: {4: self.level}[code], isCharging=lambda: False)
        activity = SimpleNamespace(
            getFilesDir=lambda: java_file("/data/app/files"),
            getExternalFilesDir=lambda kind: java_file(f"/storage/app/{kind}"),
            getWindowManager=lambda: SimpleNamespace(getDefaultDisplay=lambda: display),
            getWindow=lambda: SimpleNamespace(setFlags=self._set_flags),
            getSystemService={"batterymanager": battery}.get,
        )
        return {
            "org.kivy.android.PythonActivity": SimpleNamespace(mActivity=activity),
            "android.hardware.Camera": SimpleNamespace(
                open=self._open, getNumberOfCameras=lambda: len(self.lenses), getCameraInfo=self._describe
            ),
            "android.hardware.Camera$CameraInfo": SimpleNamespace,
            "android.graphics.SurfaceTexture": int,
            "android.os.Build$VERSION": self.version,
            "android.os.Environment": SimpleNamespace(
                getExternalStoragePublicDirectory=lambda kind: java_file(f"/storage/{kind}")
            ),
            "android.os.Bundle": Bundle,
            "android.content.Intent": Intent,
            "android.speech.SpeechRecognizer": SimpleNamespace(
                isRecognitionAvailable=lambda _context: True,
                createSpeechRecognizer=lambda _context: _added(self.recognizers, Recognizer(self)),
            ),
            "android.speech.tts.TextToSpeech": lambda _context, listener: _added(self.engines, Speech(self, listener)),
            "java.util.Locale": SimpleNamespace(US="en_US"),
        }

    def _open(self, number):
        in_use = self.camera_taken or not all(camera.released.is_set() for camera in self.cameras)
        if in_use or "android.permission.CAMERA" not in self.allowed:
            raise JavaException("Fail to connect to camera service")
        return _added(self.cameras, Camera(self, number))

    def _describe(self, number, info):
        info.facing, info.orientation = self.lenses[number]

    def _set_flags(self, flags, mask):
        assert self.on_ui_thread
        self.flags = self.flags & ~mask | flags & mask

    def _run_on_ui_thread(self, function):
        def run(*arguments):
            self.on_ui_thread = True
            function(*arguments)
            self.on_ui_thread = False

        return run


def _added(items, item):
    items.append(item)
    return item
