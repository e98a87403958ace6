"""One name means one thing in the whole project."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_no_two_classes_share_a_name():
    folders = ("calibration", "companion", "scripts", "vision")
    sources = (path.read_text("utf-8") for folder in folders for path in (ROOT / folder).rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^ *class (\w+)[(:]", source, re.MULTILINE))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
