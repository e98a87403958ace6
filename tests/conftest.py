import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared():
    """The reference pictures, clips and records, which lie beside the checkout and are no part of it."""
    folder = ROOT.parent / "shared"
    if not (folder / "measure.py").is_file():
        pytest.skip("the reference material is not in ../shared")
    return folder


@pytest.fixture(scope="session", autouse=True)
def _session_home(tmp_path_factory):
    """Keeps fixtures that outlive one test away from the user's own games, too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEQUENCE_COMPANION_HOME", str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty data folder for each test."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SEQUENCE_COMPANION_HOME", str(folder))
    return folder


@pytest.fixture
def cli():
    """Runs `sequence-companion ARGUMENTS` in a process of its own, and returns the CompletedProcess."""

    def run(*arguments, stdin="", env=None, timeout=300):
        return subprocess.run(
            [sys.executable, "-m", "companion", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", **(env or {})},
            timeout=timeout,
        )

    return run
