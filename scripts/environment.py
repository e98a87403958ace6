"""Sets up what `./run` and `./test` need: the system's libraries, and the project in `.venv`.

It runs before anything is installed, and on a Python that may be too old for the app, so it keeps to 3.8.
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

#: The versions for which Kivy has wheels, the best tried first.
PYTHON_VERSIONS = ("3.11", "3.12", "3.13", "3.14")
#: What Kivy's and OpenCV's wheels load from a Linux system, and the Debian packages that bring it.
LIBRARIES = {
    "libGL.so.1": ("libgl1", "libgl1-mesa-dri"),
    "libEGL.so.1": ("libegl1",),
    "libgthread-2.0.so.0": ("libglib2.0-0",),
    "libmtdev.so.1": ("libmtdev1",),
}


def start(module: str, extras: str) -> NoReturn:
    """Sets up whatever is missing, and hands over to `python -m module` with this script's arguments."""
    try:
        if sys.platform == "linux":
            _install_libraries()
        _install_project(extras)
        # Without -P, a folder called "assets" or "vision" where the user stands would hide the project's own.
        command = [str(PYTHON), "-P", "-m", module, *sys.argv[1:]]
        if os.name == "nt":  # There, exec would give the prompt back while the program still runs.
            sys.exit(subprocess.call(command))
        os.execv(PYTHON, command)
    except KeyboardInterrupt:
        sys.exit(130)


def _install_libraries() -> None:
    missing = [library for library in LIBRARIES if not _loads(library)]
    packages = [package for library in missing for package in LIBRARIES[library]]
    if missing and not _apt_install(packages):
        sys.exit(
            f"These system libraries are missing: {', '.join(missing)}. Install them and try again.\n"
            f"  Debian, Ubuntu: sudo apt-get install {' '.join(packages)}\n"
            "  Fedora: sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers glib2 mtdev"
        )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _apt_install(packages: list[str]) -> bool:
    """Installs as root, or through sudo if someone at the terminal agrees."""
    if not shutil.which("apt-get"):
        return False
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() != 0:
        if not (sys.stdin.isatty() and shutil.which("sudo")):
            return False
        if input(f"Install {', '.join(packages)} with sudo apt-get? [Y/n] ").lower().startswith("n"):
            return False
        apt.insert(0, "sudo")
    _say(f"Installing {', '.join(packages)}")
    _succeeds([*apt, "update"])
    return _succeeds([*apt, "install", "-y", "--no-install-recommends", *packages])


def _install_project(extras: str) -> None:
    """Installs again only when pyproject.toml has changed or the checkout has moved."""
    stamp = VENV / f"installed-{extras.replace(',', '-')}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not (PYTHON.exists() and shutil.which("pip", path=str(PYTHON.parent))):
        _make_venv()
    _say("Installing Sequence Companion into .venv. The first time, this takes a minute or two.")
    # Where the newest OpenCV or cryptography has no wheel, as on an older Mac, pip would otherwise compile it.
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "install", "--quiet", "--prefer-binary"]
    if not _succeeds([*pip, "--editable", f"{ROOT}[{extras}]"]):
        sys.exit("The installation failed, for the reason above. It needs the internet once.")
    stamp.write_text(wanted)


def _make_venv() -> None:
    # An environment whose Python has gone is of no use, and would be in the way.
    command = [*_suitable_python(), "-m", "venv", *([] if PYTHON.exists() else ["--clear"]), str(VENV)]
    # Debian ships the venv module apart from Python.
    if not (_succeeds(command) or (_apt_install(["python3-venv"]) and _succeeds(command))):
        sys.exit("Python couldn't make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv")


def _suitable_python() -> list[str]:
    if f"{sys.version_info.major}.{sys.version_info.minor}" in PYTHON_VERSIONS:
        return [sys.executable]
    for version in PYTHON_VERSIONS:
        command = ["py", f"-{version}"] if os.name == "nt" else [f"python{version}"]
        if shutil.which(command[0]) and subprocess.run([*command, "-V"], capture_output=True).returncode == 0:
            return command
    if sys.version_info[:2] > tuple(map(int, PYTHON_VERSIONS[-1].split("."))):
        _say(f"Kivy may have no build for this Python yet. If it fails, install Python {PYTHON_VERSIONS[-1]}.")
        return [sys.executable]
    sys.exit(f"Sequence Companion needs Python {PYTHON_VERSIONS[0]} or newer: https://www.python.org/downloads/")


def _succeeds(command: list[str]) -> bool:
    # Standard input and output belong to the app, which may be in a pipe.
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
