"""Every file of the site, by its path there."""

import hashlib
import io
import json
import re
import tarfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from PIL import Image

from assets import FOLDER as ASSETS
from companion.hearing import MODEL_FILES
from companion.hearing.phrases import PHRASES
from companion.site import SiteError
from companion.site.patches import patched
from companion.site.python import ROOT, python_files
from companion.site.runtimes import NUMPY, ONNX_RUNTIME, OPENCV, PYODIDE, WABT, Runtime, node_program, run

Files = dict[str, bytes]

#: Names every other file with its hash. The page downloads by it, and the service worker serves by it.
LIST = "files.json"

_HERE = Path(__file__).parent
_PAGE = ROOT / "companion" / "web" / "page"
#: Scripts end in .js, since not every host knows .mjs.
_FROM_NPM = {
    PYODIDE: {
        "runtime/pyodide.js": "pyodide.mjs",
        "runtime/pyodide.asm.js": "pyodide.asm.mjs",
        "runtime/pyodide.asm.wasm": "pyodide.asm.wasm",
    },
    OPENCV: {"runtime/opencv.js": "lib/opencv_js.js", "licences/opencv.txt": "LICENSE"},
    ONNX_RUNTIME: {
        "runtime/onnxruntime.js": "dist/ort-wasm-simd-threaded.mjs",
        "runtime/onnxruntime.wasm": "dist/ort-wasm-simd-threaded.wasm",
    },
}
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_PAGE_SCRIPT = '<script type="module" src="page/main.js"></script>'
_SITE_HEAD = """<link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icons/180-full.png">
  <script defer src="scripts/check.js"></script>"""
_CHARSET = '<meta charset="utf-8">'
_POLICY = """
  <meta http-equiv="Content-Security-Policy"
    content="default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob: data:; base-uri 'none'">"""
#: The share of an icon's width that is left to the picture where the system cuts its own shape out of it.
_INSIDE_MASK = 0.72


def site_files(archives: Mapping[Runtime, Path], speech: Path, cache: Path) -> Files:
    files = _page() | _icons() | _models() | _licences(archives[NUMPY])
    files |= {f"speech/{path.name}": path.read_bytes() for path in (PHRASES, *(speech / it for it in MODEL_FILES))}
    for runtime, members in _FROM_NPM.items():
        files |= _unpacked(archives[runtime], members)
    files |= patched(files)
    files["runtime/opencv.js"], files["runtime/opencv.wasm"] = _split(files["runtime/opencv.js"])
    files["runtime/pixels.wasm"] = _assembled(_HERE / "pixels.wat", archives[WABT])
    files |= python_files(archives[PYODIDE], archives[NUMPY], cache)
    return files | {LIST: list_of(files)}


def list_of(files: Files) -> bytes:
    entries = [
        {
            "path": path,
            "size": len(content),
            "sha256": hashlib.sha256(content).hexdigest(),
            "type": _TYPES.get(PurePosixPath(path).suffix, "application/octet-stream"),
            "part": _part(path),
        }
        for path, content in sorted(files.items())
    ]
    version = hashlib.sha256(json.dumps(entries).encode()).hexdigest()[:12]
    return json.dumps({"app": "sequence-companion", "version": version, "files": entries}, indent=1).encode()


def _part(path: str) -> str:
    """Which worker loads a model. All else is the app itself."""
    parts = {"python/assets/models": "vision", "python/assets/rules": "questions", "speech": "speech"}
    return parts.get(path.rpartition("/")[0], "app")


def _folder(folder: Path, to: str) -> Files:
    return {f"{to}{path.name}": path.read_bytes() for path in folder.iterdir() if path.suffix in _TYPES}


def _page() -> Files:
    """The page that `serve` has, with this package's own laid over it: above all, another `page/link.js`."""
    files = _folder(_PAGE, "page/")
    html = files.pop("page/index.html").decode()
    if _PAGE_SCRIPT not in html or _CHARSET not in html:
        raise SiteError(f"{_PAGE / 'index.html'} must have {_CHARSET} and {_PAGE_SCRIPT}")
    files["index.html"] = html.replace(_CHARSET, _CHARSET + _POLICY).replace(_PAGE_SCRIPT, _SITE_HEAD).encode()
    for folder in ("", "page/", "scripts/", "licences/"):
        files |= _folder(_HERE / "static" / folder, folder)
    return files


def _icons() -> Files:
    """As they are, and on a full square for the systems that round the corners themselves."""
    with Image.open(ASSETS / "icon.png") as opened:
        icon = opened.convert("RGBA")
    side = round(icon.width / _INSIDE_MASK)
    full = Image.new("RGB", (side, side), icon.convert("RGB").getpixel((icon.width // 2, 1)))
    full.paste(icon, ((side - icon.width) // 2,) * 2, icon)
    files = {}
    for picture, size, name in ((icon, 192, ""), (icon, 512, ""), (full, 180, "-full"), (full, 512, "-full")):
        png = io.BytesIO()
        picture.resize((size, size), Image.Resampling.LANCZOS).save(png, "PNG")
        files[f"icons/{size}{name}.png"] = png.getvalue()
    return files


def _models() -> Files:
    paths = (path for pattern in ("models/*.onnx", "rules/*.npz") for path in ASSETS.glob(pattern))
    return {f"python/{path.relative_to(ROOT).as_posix()}": path.read_bytes() for path in paths}


def _licences(numpy: Path) -> Files:
    with ZipFile(numpy) as wheel:
        texts = [(name.partition(".dist-info/licenses/")[2], wheel.read(name)) for name in wheel.namelist()]
    return {
        "licences/numpy.txt": b"\n".join(f"== {name}\n\n".encode() + text for name, text in texts if name),
        "licences/question-models.txt": (ASSETS / "rules" / "NOTICE.txt").read_bytes(),
    }


def _split(script: bytes) -> tuple[bytes, bytes]:
    """Takes the binary out of OpenCV.js's script, where as a string it would hold on to 50 MB of a tablet's memory."""
    head, _, rest = script.partition(b"binaryDecode('")
    literal = next(re.finditer(rb"(?:[^'\\]++|\\.)*+", rest))[0]
    escapes = {"n": "\n", "r": "\r"}
    binary = re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), literal.decode())
    return head + b"binaryDecode('" + rest[len(literal) :], binary.encode("latin-1")


def _assembled(source: Path, wabt: Path) -> bytes:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, content in _unpacked(wabt, {"wat2wasm.cjs": "bin/wat2wasm"}).items():
            (folder / name).write_bytes(content)
        command = [node_program("node"), "wat2wasm.cjs", str(source), "-o", "assembled.wasm"]
        run(command, folder, f"Node.js could not assemble {source.name}")
        return (folder / "assembled.wasm").read_bytes()


def _unpacked(path: Path, members: Mapping[str, str]) -> Files:
    wanted = {f"package/{member}": to for to, member in members.items()}
    with tarfile.open(path) as archive:
        opened = ((member.name, archive.extractfile(member)) for member in archive if member.name in wanted)
        return {wanted[name]: content.read() for name, content in opened if content}
