"""What a piece of work costs a process of its own. As a program: `decode VIDEO`, or any of the app's commands."""

import json
import os
import runpy
import subprocess
import sys
import time
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Cost:
    cpu_seconds: float
    peak_mb: float | None


def memory_mb(field: str) -> float | None:
    """A figure from Linux's account of this process, such as VmRSS. None on other systems."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((round(int(line.split()[1]) / 1024, 1) for line in lines if line.startswith(field)), None)


def cost_of(*arguments: str | Path, home: Path | None = None) -> Cost:
    """`home` is its data folder."""
    command, variables = [sys.executable, "-m", __name__, *arguments], dict(os.environ)
    if home:
        variables["SEQUENCE_COMPANION_HOME"] = str(home)
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=variables)
    return Cost(*json.loads(done.stdout))


def _decode(video: str) -> None:
    import cv2

    capture = cv2.VideoCapture(video)
    while capture.read()[0]:
        pass


def _run_command() -> None:
    try:
        runpy.run_module("companion", run_name="__main__")
    except SystemExit as end:
        if end.code:
            raise


if __name__ == "__main__":
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        if sys.argv[1] == "decode":
            _decode(sys.argv[2])
        else:
            _run_command()
    print(json.dumps([time.process_time(), memory_mb("VmHWM")]))
