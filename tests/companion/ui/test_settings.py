import json

import pytest

from companion.ui.settings import VERSION, Settings, SettingsFile


def test_settings_come_back_as_they_were_saved(tmp_path):
    chosen = Settings(muted=True, teaching=True, camera=2)
    assert SettingsFile(tmp_path / "new").save(chosen)
    assert SettingsFile(tmp_path / "new").load() == chosen


def test_a_version_1_file_is_read(tmp_path):
    text = '{"version": 1, "muted": true, "speak_moves": true, "teaching": true, "first_game": true, "camera": 1}'
    (tmp_path / "settings.json").write_text(text)
    assert SettingsFile(tmp_path).load() == Settings(True, True, True, True, 1)


def test_with_no_file_teaching_is_off_and_nothing_is_written(tmp_path):
    file = SettingsFile(tmp_path)
    assert (file.load().teaching, file.trouble, list(tmp_path.iterdir())) == (False, None, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_is_read_and_its_wrong_values_are_left_out(tmp_path, encoding):
    stored = {"version": 1, "muted": True, "teaching": "yes", "camera": True, "other": 3}
    (tmp_path / "settings.json").write_text(json.dumps(stored), encoding=encoding)
    assert SettingsFile(tmp_path).load() == Settings(muted=True)


@pytest.mark.parametrize(
    "damaged", [b"", b"{", b"[]", b"\xff\xfe\xfd", b'{"muted": true}', b"[" * 100_000], ids=range(6)
)
def test_a_damaged_file_is_set_aside(tmp_path, damaged):
    (tmp_path / "settings.json").write_bytes(damaged)
    file = SettingsFile(tmp_path)
    assert file.load() == Settings()
    assert "couldn't be read" in file.trouble
    assert file.save(Settings(muted=True))
    assert (tmp_path / "settings.damaged").read_bytes() == damaged


def test_a_newer_file_is_left_untouched(tmp_path):
    text = json.dumps({"version": VERSION + 1, "muted": True})
    (tmp_path / "settings.json").write_text(text)
    file = SettingsFile(tmp_path)
    assert file.load().muted
    assert not file.save(Settings())
    assert "newer version" in file.trouble
    assert (tmp_path / "settings.json").read_text() == text


def test_a_folder_that_cant_be_written_is_no_error(tmp_path):
    (tmp_path / "file").touch()
    file = SettingsFile(tmp_path / "file" / "folder")
    assert (file.load(), file.save(Settings())) == (Settings(), False)
