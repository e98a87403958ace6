import subprocess
import sys

import pytest

from scripts import environment


def test_a_missing_library_is_named_where_it_cannot_be_installed(monkeypatch):
    monkeypatch.setattr(environment, "LIBRARIES", {"libabsent.so.1": ("libabsent1",)})
    monkeypatch.setenv("PATH", "")
    with pytest.raises(SystemExit, match=r"(?s)libabsent\.so\.1.*apt-get install libabsent1"):
        environment._install_libraries()


@pytest.fixture
def checkout(monkeypatch, tmp_path):
    (tmp_path / "pyproject.toml").write_text("one")
    (tmp_path / "python").touch()
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    monkeypatch.setattr(environment, "VENV", tmp_path)
    monkeypatch.setattr(environment, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(environment, "_make_venv", lambda: None)
    return tmp_path


def test_the_project_is_installed_again_only_after_a_change(checkout, monkeypatch):
    installs = []
    monkeypatch.setattr(environment, "_succeeds", lambda command: not installs.append(command[-1]))
    environment._install_project("web")
    environment._install_project("web")
    assert installs == [f"{checkout}[web]"]
    (checkout / "pyproject.toml").write_text("two")
    environment._install_project("web")
    assert len(installs) == 2


def test_an_older_wheel_is_preferred_to_compiling_the_newest_version(checkout, monkeypatch):
    commands = []
    monkeypatch.setattr(environment, "_succeeds", lambda command: not commands.append(command))
    environment._install_project("web")
    assert "--prefer-binary" in commands[0]


def test_a_failed_installation_is_tried_again(checkout, monkeypatch):
    monkeypatch.setattr(environment, "_succeeds", lambda _command: False)
    for _ in range(2):
        with pytest.raises(SystemExit, match="installation failed"):
            environment._install_project("web")


def test_the_folder_that_the_user_stands_in_hides_nothing_of_the_project(tmp_path, monkeypatch):
    (tmp_path / "assets").mkdir()
    (tmp_path / "assets" / "__init__.py").touch()
    (tmp_path / "game.txt").write_text("blue D7")
    statuses = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(environment.ROOT))
    monkeypatch.setattr(environment, "PYTHON", sys.executable)
    monkeypatch.setattr(environment, "_install_libraries", lambda: None)
    monkeypatch.setattr(environment, "_install_project", lambda _extras: None)
    monkeypatch.setattr(environment.os, "execv", lambda _python, command: statuses.append(subprocess.call(command)))
    monkeypatch.setattr(sys, "argv", ["run", "score", "game.txt"])
    environment.start("companion", extras="web")
    assert statuses == [0]
