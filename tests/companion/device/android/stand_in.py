"""A tablet, as far as the app uses one. It follows Android's documentation, and raises where that says a call fails."""

import os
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
    putString = putBoolean = putStringArray = putParcelable = put = dict.__setitem__


class Intent:
    def __init__(self, action):
        self.action, self.extras, self.categories = action, {}, []
        self.type = self.data = self.chosen = None
        self.flags = 0
        self.putExtras, self.addCategory = self.extras.update, self.categories.append

    def setType(self, media_type):
        self.type = media_type

    def setData(self, address):
        self.data = address

    def getData(self):
        return self.data

    def addFlags(self, flags):
        self.flags |= flags

    @classmethod
    def createChooser(cls, intent, _title):
        chooser = cls("android.intent.action.CHOOSER")
        chooser.chosen = intent
        return chooser


class Documents:
    """android.content.ContentResolver: other apps' files, each known only by a content address."""

    def __init__(self, tablet):
        self.tablet, self.files, self.entries = tablet, {}, []

    def add(self, name, content=b""):
        address = f"content://documents/{len(self.files)}"
        self.files[address] = name, self.tablet.folder / f"document-{len(self.files)}"
        self.files[address][1].write_bytes(content)
        return address

    def insert(self, _collection, entry):
        if self.tablet.version.SDK_INT < 29:
            raise JavaException("Permission Denial: requires android.permission.WRITE_EXTERNAL_STORAGE")
        self.entries.append(entry)
        return self.add(entry["_display_name"])

    def query(self, address, _columns, _selection, _arguments, _order):
        name = self.files.get(address, [None])[0]
        return SimpleNamespace(moveToFirst=lambda: name is not None, getString=lambda _: name, close=lambda: None)

    def openFileDescriptor(self, address, mode):
        assert not self.tablet.on_ui_thread, "a document may take long to arrive"
        if address not in self.files:
            raise JavaException("java.io.FileNotFoundException")
        flags = {"r": os.O_RDONLY, "w": os.O_WRONLY}[mode]
        return SimpleNamespace(detachFd=lambda: os.open(self.files[address][1], flags))


def find_app_class():
    """Another thread's class loader knows only the system's classes."""
    if threading.current_thread() is not threading.main_thread():
        raise JavaException("Class not found b'org/kivy/android/PythonActivity$...'")


class Tablet:
    def __init__(self, folder):
        self.folder, self.documents = folder, Documents(self)
        self.started, self.result_listeners, self.refusals = [], [], 0
        self.lenses = [(FRONT, 270), (BACK, 90)]
        self.sizes = [(640, 480), (1280, 720), (1024, 768)]
        self.focus_modes = ["auto", "continuous-picture", "continuous-video"]
        self.version = SimpleNamespace(SDK_INT=34)
        self.rotation, self.level, self.flags = 0, 15, 0
        self.allowed, self.questions = {"android.permission.CAMERA"}, []
        self.cameras, self.camera_taken = [], False
        self.engines, self.spoken, self.recognizers = [], queue.SimpleQueue(), []
        self._thread = threading.local()

    @property
    def on_ui_thread(self):
        return getattr(self._thread, "is_ui", False)

    def sensor_view(self, size):
        """Blue, with red at the sensor's own top left."""
        pixels = np.full((size[1], size[0], 3), (200, 60, 20), np.uint8)
        pixels[:100, :100] = (20, 20, 220)
        return pixels

    def answer(self, granted):
        permissions, callback = self.questions[-1]
        self.allowed.update(permissions if granted else ())
        self.refusals += not granted
        callback(permissions, [granted])

    def choose(self, address):
        """Ends the screen that the app last started, with this document, or with None by going back."""
        intent = None
        if address:
            intent = Intent(None)
            intent.setData(address)
        for listener in self.result_listeners:
            self._run_on_ui_thread(listener)(self.started[-1].request, -1 if address else 0, intent)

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
                request_permissions=self._ask,
            ),
            "android.activity": SimpleNamespace(bind=self._bind),
            "android.runnable": SimpleNamespace(run_on_ui_thread=self._run_on_ui_thread),
        }

    def _classes(self):
        display = SimpleNamespace(getRotation=lambda: self.rotation)
        battery = SimpleNamespace(getIntProperty=lambda code: {4: self.level}[code], isCharging=lambda: False)
        activity = SimpleNamespace(
            getFilesDir=lambda: java_file("/data/app/files"),
            getCacheDir=lambda: java_file(str(self.folder / "cache")),
            getContentResolver=lambda: self.documents,
            getPackageName=lambda: "org.example.app",
            shouldShowRequestPermissionRationale=lambda _permission: self.refusals == 1,
            startActivity=self._start,
            startActivityForResult=self._start,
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
            "android.net.Uri": SimpleNamespace(parse=str),
            "android.content.ContentValues": Bundle,
            "android.provider.MediaStore$Downloads": SimpleNamespace(EXTERNAL_CONTENT_URI="content://downloads"),
            "android.os.Bundle": Bundle,
            "android.content.Intent": Intent,
            "android.speech.SpeechRecognizer": SimpleNamespace(
                isRecognitionAvailable=lambda _context: True,
                createSpeechRecognizer=lambda _context: _added(self.recognizers, Recognizer(self)),
            ),
            "android.speech.tts.TextToSpeech": lambda _context, listener: _added(self.engines, Speech(self, listener)),
            "java.util.Locale": SimpleNamespace(US="en_US"),
        }

    def _ask(self, permissions, callback):
        find_app_class()
        self.questions.append((permissions, callback))

    def _bind(self, on_activity_result):
        find_app_class()
        self.result_listeners.append(on_activity_result)

    def _start(self, intent, request=None):
        shared = intent.chosen.extras["android.intent.extra.STREAM"] if intent.chosen else "content:"
        if not shared.startswith("content:"):
            raise JavaException("android.os.FileUriExposedException")
        intent.request = request
        self.started.append(intent)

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
            self._thread.is_ui = True
            function(*arguments)
            self._thread.is_ui = False

        return run


def _added(items, item):
    items.append(item)
    return item
