import sys

import pytest

from companion.device import data_folder, export_folder


def test_the_variable_holds_everything(home):
    assert data_folder() == home
    assert export_folder().parent == home


@pytest.mark.skipif(sys.platform != "linux", reason="this is Linux's convention")
def test_the_default_is_the_platforms_folder_and_is_not_made(monkeypatch, tmp_path):
    monkeypatch.setenv("SEQUENCE_COMPANION_HOME", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert data_folder() == tmp_path / "sequence-companion"
    assert not data_folder().exists()
