"""Fetching, with a stand-in for npm."""

import hashlib
import os

import pytest

from companion.site import SiteError
from companion.site.runtimes import Runtime, fetch

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in for npm is a shell script")

RUNTIME = Runtime("npm", "example", "1.0.0", hashlib.sha256(b"whole\n").hexdigest())


@pytest.fixture
def npm(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(script):
        (tmp_path / "npm").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "npm").chmod(0o755)

    return install


def test_a_runtime_is_fetched_once_and_again_if_its_copy_is_damaged(npm, tmp_path):
    npm('test "$1 $3" = "pack example@1.0.0" && echo whole > example.tgz')
    told = []
    kept = fetch(RUNTIME, tmp_path / "cache", told.append)
    assert fetch(RUNTIME, tmp_path / "cache", told.append) == kept
    assert told == ["Fetching example 1.0.0 with npm"]
    kept.write_text("cut")
    assert fetch(RUNTIME, tmp_path / "cache", told.append).read_text() == "whole\n"


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("echo other > example.tgz", "not the pinned example 1.0.0"),
        ("echo 'network is down' >&2; exit 1", "could not fetch example 1.0.0.*\n  network is down"),
        (None, "npm is not on the PATH. Install Node.js"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_nothing(npm, tmp_path, script, said):
    if script:
        npm(script)
    with pytest.raises(SiteError, match=said):
        fetch(RUNTIME, tmp_path / "cache", print)
    assert list(tmp_path.glob("cache/*")) == []
