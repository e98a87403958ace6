import json

import pytest

from companion.presenter import Preferences, PreferencesFile


def test_choices_last_and_one_of_the_wrong_kind_is_left_out(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps({"version": 1, "muted": "yes", "camera": 2, "other": 1}))
    assert PreferencesFile(tmp_path).change(scoreboard=True)
    assert PreferencesFile(tmp_path).chosen == Preferences(camera=2, scoreboard=True)


@pytest.mark.parametrize("content", [b"", b"[]", b'{"muted": true}', b"\xff\xfe{", b"[" * 100_000], ids=len)
def test_a_damaged_file_is_set_aside_and_never_overwritten(tmp_path, content):
    for aside in ("settings.damaged", "settings-2.damaged"):
        (tmp_path / "settings.json").write_bytes(content)
        file = PreferencesFile(tmp_path)
        assert file.trouble and file.chosen == Preferences() and file.change(muted=True)
        assert (tmp_path / aside).read_bytes() == content


def test_a_newer_file_is_read_but_never_written(tmp_path):
    newer = json.dumps({"version": 2, "muted": True})
    (tmp_path / "settings.json").write_text(newer)
    file = PreferencesFile(tmp_path)
    assert file.chosen.muted and "newer" in file.trouble
    assert not file.change(muted=False) and not file.chosen.muted
    assert (tmp_path / "settings.json").read_text() == newer


def test_a_choice_that_cannot_be_stored_still_applies(tmp_path):
    (tmp_path / "file").touch()
    file = PreferencesFile(tmp_path / "file" / "folder")
    assert not file.change(muted=True) and file.chosen.muted
