import queue
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.device import export_file, has_picker, pick_file


@pytest.fixture
def heard():
    return queue.SimpleQueue()


def export(heard):
    """On another thread, as the app does it."""
    with ThreadPoolExecutor() as other:
        other.submit(export_file, "board.png", lambda file: file.write(b"pixels"), "image/png", heard.put).result()


@pytest.mark.parametrize(("name", "kept"), [("Zoë's game.jpg", "Zoë's game.jpg"), ("../../a", "a"), ("..", "file")])
def test_a_picked_photo_arrives_as_a_file_in_the_apps_cache(tablet, heard, name, kept):
    assert has_picker()
    pick_file(["image/*", "video/*"], heard.put)
    (picker,) = tablet.started
    assert picker.action == "android.intent.action.OPEN_DOCUMENT"
    assert picker.extras == {"android.intent.extra.MIME_TYPES": ["image/*", "video/*"]}
    tablet.choose(tablet.documents.add(name, b"pixels"))
    path = heard.get(timeout=10)
    assert (path, path.read_bytes()) == (tablet.folder / "cache/picked" / kept, b"pixels")


def test_going_back_picks_nothing_and_a_file_that_has_gone_gives_its_cause(tablet, heard):
    for address in (None, "content://documents/gone"):
        pick_file(["image/*"], heard.put)
        tablet.choose(address)
    assert "didn't hand it over" in str(heard.get(timeout=10))
    assert heard.empty()


def test_an_export_goes_to_the_share_sheet_by_an_address_that_other_apps_may_read(tablet, heard):
    export(heard)
    (chooser,) = tablet.started
    sent = chooser.chosen
    assert (sent.action, sent.type, sent.flags) == ("android.intent.action.SEND", "image/png", 1)
    name, file = tablet.documents.files[sent.extras["android.intent.extra.STREAM"]]
    assert (name, file.read_bytes(), heard.empty()) == ("board.png", b"pixels", True)


def test_before_android_10_the_system_asks_where_to_save_and_a_failure_is_told(tablet, heard):
    tablet.version.SDK_INT = 28
    export(heard)
    assert tablet.started[0].action == "android.intent.action.CREATE_DOCUMENT"
    assert tablet.started[0].extras == {"android.intent.extra.TITLE": "board.png"}
    tablet.choose("content://documents/gone")
    assert "couldn't store it" in str(heard.get(timeout=10))
