"""The system's file picker and share sheet, which need no permission."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from android.activity import bind
from jnius import JavaException, autoclass, cast

from companion.device.android.system import activity
from companion.device.files import Writer

#: Where a shared file is also kept.
FOLDER = "Download/Sequence Companion"

_ANDROID_10 = 29
_PICK, _SAVE = 1, 2
_RESULT_OK = -1
_FLAG_GRANT_READ_URI_PERMISSION = 1

_Bundle = autoclass("android.os.Bundle")
_Intent = autoclass("android.content.Intent")

#: What to do with the document that each kind of request brings back.
_waiting: dict[int, Callable[[Any], object]] = {}


def _on_result(request: int, result: int, intent: Any) -> None:
    """Android calls this on its UI thread, which must not wait for a file that is still in the cloud."""
    if (then := _waiting.pop(request, None)) and result == _RESULT_OK and intent is not None:
        threading.Thread(target=then, args=(intent.getData(),), name="document", daemon=True).start()


# The listener implements one of the app's own interfaces, so main.py imports this module on the main thread.
bind(on_activity_result=_on_result)


def pick(media_types: Sequence[str], picked: Callable[[Path | OSError], object]) -> None:
    def fetch(address: Any) -> None:
        try:
            copy = _copy(address)
        except OSError as error:
            picked(error)
        else:
            picked(copy)

    extras = _Bundle()
    extras.putStringArray("android.intent.extra.MIME_TYPES", list(media_types))
    try:
        _ask_for_document(_PICK, "android.intent.action.OPEN_DOCUMENT", "*/*", extras, fetch)
    except OSError as error:
        picked(error)


def share(name: str, write: Writer, media_type: str, failed: Callable[[OSError], object]) -> None:
    """Another app can read only a content address, and python-for-android's manifest has no place for a provider.

    So the file goes to Downloads, which gives it one. Before Android 10 that needs a permission, and the system asks
    where to save it instead.
    """

    def save(address: Any) -> None:
        try:
            _write(address, write)
        except OSError as error:
            failed(error)

    extras = _Bundle()
    if autoclass("android.os.Build$VERSION").SDK_INT < _ANDROID_10:
        extras.putString("android.intent.extra.TITLE", name)
        _ask_for_document(_SAVE, "android.intent.action.CREATE_DOCUMENT", media_type, extras, save)
        return
    entry = autoclass("android.content.ContentValues")()
    for column, value in (("_display_name", name), ("mime_type", media_type), ("relative_path", FOLDER)):
        entry.put(column, value)
    with _as_os_error("Android couldn't store or share it"):
        downloads = autoclass("android.provider.MediaStore$Downloads").EXTERNAL_CONTENT_URI
        if (address := activity.getContentResolver().insert(downloads, entry)) is None:
            raise OSError("the tablet's storage is full or away")
        _write(address, write)
        extras.putParcelable("android.intent.extra.STREAM", cast("android.os.Parcelable", address))
        intent = _intent("android.intent.action.SEND", media_type, extras)
        intent.addFlags(_FLAG_GRANT_READ_URI_PERMISSION)
        activity.startActivity(_Intent.createChooser(intent, None))


def _intent(action: str, media_type: str, extras: Any) -> Any:
    intent = _Intent(action)
    intent.setType(media_type)
    intent.putExtras(extras)
    return intent


def _ask_for_document(request: int, action: str, media_type: str, extras: Any, then: Callable[[Any], object]) -> None:
    intent = _intent(action, media_type, extras)
    intent.addCategory("android.intent.category.OPENABLE")
    _waiting[request] = then
    with _as_os_error("this tablet has no file picker"):
        activity.startActivityForResult(intent, request)


def _copy(address: Any) -> Path:
    """OpenCV reads a video only by its path, which a document lacks. Each copy replaces the last."""
    folder = Path(activity.getCacheDir().getAbsolutePath()) / "picked"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with _as_os_error("the app that holds it didn't hand it over"):
        path = folder / _name(address)
        with _opened(address, "r") as document, path.open("wb") as copy:
            shutil.copyfileobj(document, copy)
    return path


def _name(address: Any) -> str:
    """Another app chooses it, so it is never taken for a path."""
    name = None
    if (rows := activity.getContentResolver().query(address, ["_display_name"], None, None, None)) is not None:
        name = rows.getString(0) if rows.moveToFirst() else None
        rows.close()
    return Path(name or "").name.lstrip(".") or "file"


def _write(address: Any, write: Writer) -> None:
    with _as_os_error("Android couldn't store it"), _opened(address, "w") as document:
        write(document)


def _opened(address: Any, mode: str) -> IO[bytes]:
    """By its descriptor, so that no byte passes through pyjnius."""
    descriptor = activity.getContentResolver().openFileDescriptor(address, mode)
    if descriptor is None:
        raise OSError("the app that holds it has stopped")
    return os.fdopen(descriptor.detachFd(), f"{mode}b")


@contextmanager
def _as_os_error(cause: str) -> Iterator[None]:
    try:
        yield
    except JavaException as error:
        raise OSError(cause) from error
