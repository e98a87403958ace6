"""The runtimes that the site carries: pinned, fetched with npm and pip, checked and cached."""

import hashlib
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.site import SiteError


@dataclass(frozen=True)
class Runtime:
    client: str
    package: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.package} {self.version}"


PYODIDE = Runtime("npm", "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
NUMPY = Runtime("pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
OPENCV = Runtime(
    "npm", "@opencvjs/web", "5.0.0-release.2", "ae2c8a5ee67a0bf814135948c1ef0f18059970b99ae50e8c3d6711f606a8bbf8"
)
ONNX_RUNTIME = Runtime(
    "npm", "onnxruntime-web", "1.31.1", "bdccdb9fbb9ab537247c0c734e9b1d2b1b338b4f2a09faa58f0dc1cfa27c312c"
)
#: Only for the build, to assemble `pixels.wat`.
WABT = Runtime("npm", "wabt", "1.0.39", "a10d4f4b15b91de8ab2ccb4700ef12185736f0bc96ee809e53ab17f7ea743fd2")
RUNTIMES = (PYODIDE, NUMPY, OPENCV, ONNX_RUNTIME, WABT)

#: The wheels that this Pyodide loads.
_WHEELS = ("--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:")


def node_program(name: str) -> str:
    """Where `node` or `npm` is."""
    if program := shutil.which(name):
        return program
    raise SiteError(f"{name} is not on the PATH. Install Node.js 18 or newer, which comes with npm")


def run(command: list[str], folder: Path, failure: str) -> None:
    """Runs a tool in a folder. If it fails, so does this, with `failure` and the tool's last words."""
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode:
        said = [line[:300] for line in done.stderr.decode(errors="replace").splitlines() if line.strip()]
        raise SiteError("\n  ".join([f"{failure}:", *said[-8:]]))


def fetch(runtime: Runtime, cache: Path, tell: Callable[[str], object]) -> Path:
    """The runtime's archive, downloaded unless the cache has it whole."""
    kept = cache / runtime.sha256
    if kept.is_file() and _sha256(kept) == runtime.sha256:
        return kept
    command = _download_command(runtime)
    tell(f"Fetching {runtime} with {runtime.client}")
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as folder:
        run(command, Path(folder), f"{runtime.client} could not fetch {runtime}. Check the network")
        fetched = next((file for file in Path(folder).iterdir() if _sha256(file) == runtime.sha256), None)
        if fetched is None:
            raise SiteError(f"what {runtime.client} fetched is not the pinned {runtime}: its SHA-256 differs")
        return fetched.replace(kept)


def _download_command(runtime: Runtime) -> list[str]:
    if runtime.client == "npm":
        return [node_program("npm"), "pack", "--loglevel=error", f"{runtime.package}@{runtime.version}"]
    # An environment made by uv has no pip of its own, and any other can download a wheel.
    pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or shutil.which("pip") or ""]
    if not pip[0]:
        raise SiteError("pip is neither installed nor on the PATH. Install it with: python -m ensurepip")
    return [*pip, "download", "--quiet", "--no-deps", *_WHEELS, f"{runtime.package}=={runtime.version}"]


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
