"""Spoken questions against typed ones, and false wakes, on a folder that scripts/record_table.py has made."""

import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from companion.benchmark.tally import Figures
from companion.hearing import RATE, Attention
from companion.hearing.models import load_listener
from companion.hearing.recordings import read_recording


def _ask(*arguments: str | Path, typed: str = "") -> list[dict[str, Any]]:
    command = [sys.executable, "-m", "companion", "ask", "--json", *arguments]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def _questions(folder: Path) -> Figures:
    """The same answer has the same topic and verdict. Another verdict is to the question as it was restated."""
    tables = defaultdict(list)
    for number, case in enumerate(json.loads((folder / "questions.json").read_text(encoding="utf-8"))):
        tables[case.get("record"), *case.get("options", ())].append((folder / f"question-{number:03}.wav", case))
    pairs: list[tuple[dict[str, Any], dict[str, Any]]] = []
    with TemporaryDirectory() as scratch:
        for (record, *options), cases in tables.items():
            if record:
                Path(scratch, "game.txt").write_text(record, encoding="utf-8")
                options += ["--game", Path(scratch, "game.txt")]
            # The blank lines keep a question from following on from the last.
            typed = _ask(*options, "-", typed="".join(f"{case['question']}\n\n" for _, case in cases))[::2]
            pairs += zip(typed, _ask(*options, "--audio", *(path for path, _ in cases)), strict=True)
    heard = [(typed, spoken) for typed, spoken in pairs if spoken["heard"]]
    same = sum(all(typed[it] == spoken[it] for it in ("topic", "verdict")) for typed, spoken in heard)
    return {
        "questions": len(pairs),
        "same_answer": same,
        "percent": round(100 * same / max(1, len(pairs)), 1),
        "not_woken": len(pairs) - len(heard),
        "other_verdict": sum(spoken["verdict"] not in (None, typed["verdict"]) for typed, spoken in heard),
    }


def _talk(folder: Path) -> Figures:
    listener, samples, wakes, start = load_listener(), 0, 0, time.process_time()
    for path in sorted(folder.glob("talk-*.wav")):
        listener.forget()
        for block in read_recording(path):
            samples += len(block)
            wakes += sum(it.kind == "name" or bool(it.words) for it in listener.hear(block, Attention()))
    cost = (time.process_time() - start) * RATE / max(1, samples)
    return {"talk_minutes": round(samples / RATE / 60), "wakes": wakes, "cpu_percent": round(100 * cost, 1)}


def hearing(folder: Path) -> Figures:
    return {"room": folder.name, **_questions(folder), **(_talk(folder) if any(folder.glob("talk-*.wav")) else {})}
