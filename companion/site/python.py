"""The Python that the site carries: the project's core, NumPy and the standard library, compiled ahead."""

import ast
import hashlib
import io
import re
import tarfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from assets import FOLDER as ASSETS
from companion.site.runtimes import node_program, run

ROOT = ASSETS.parent
#: What the two workers import.
ENTRIES = ("companion.site.tablet", "companion.site.questions")
#: What they could import by the look of their source, but never do.
_NEVER = ("companion.web.server", "vision.footage")

_HERE = Path(__file__).parent
_PACKAGES = ("assets", "calibration", "companion", "vision")
#: Left out to keep the first load small: servers, mail, markup, consoles, debuggers, old encodings and slow twins.
_UNUSED_LIBRARY = re.compile(
    r"(_pydatetime|_pydecimal|_pyio|_pyrepl|bdb|doctest|email|ftplib|html|http/(client|cookiejar|cookies|server)|imaplib|mailbox|multiprocessing|optparse"
    r"|encodings/(?!__init__|aliases|ascii|cp437|cp1252|idna|latin_1|utf_|\w*escape)\w+"
    r"|pdb|pickletools|plistlib|poplib|pydoc|pydoc_data|smtplib|unittest|wsgiref|xml|xmlrpc)(/|\.py)"
)
_UNUSED_NUMPY = re.compile(r"/(tests|testing|f2py|_pyinstaller|_examples)/|_tests\.|/_simd\.|/conftest\.")
#: NumPy imports these only when they are asked for. They are a third of its size.
_OPTIONAL_NUMPY = ("fft", "polynomial", "random")


def core_sources() -> dict[str, bytes]:
    """Every module of the project that the workers can come to import, by its path."""
    sources = {"cv2.py": (_HERE / "cv2_stand_in.py").read_bytes()}
    waiting = list(ENTRIES)
    while waiting:
        name = waiting.pop()
        stem = name.replace(".", "/")
        path = next((path for path in (f"{stem}.py", f"{stem}/__init__.py") if (ROOT / path).is_file()), None)
        if path and path not in sources and name.partition(".")[0] in _PACKAGES and name not in _NEVER:
            sources[path] = (ROOT / path).read_bytes()
            waiting += [name.rpartition(".")[0], *imports_of(sources[path])]
    return sources


def imports_of(source: bytes) -> Iterator[str]:
    """Every name that a source imports, wherever it does so. One taken from a module may be no module itself."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def unneeded_numpy(sources: Iterable[bytes]) -> tuple[str, ...]:
    """The folders of those optional packages of NumPy that no source names."""
    named = " ".join(" ".join([source.decode(), *imports_of(source)]) for source in sources)
    return tuple(f"numpy/{name}/" for name in _OPTIONAL_NUMPY if not re.search(rf"\b(np|numpy)\.{name}\b", named))


def python_files(pyodide: Path, numpy: Path, cache: Path) -> dict[str, bytes]:
    """The three zip files, by their paths in the site, from Pyodide's archive and NumPy's wheel."""
    with tarfile.open(pyodide) as archive, TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for member in archive:
            if content := archive.extractfile(member):
                (folder / Path(member.name).name).write_bytes(content.read())
        with ZipFile(folder / "python_stdlib.zip") as zipped:
            library = {name: zipped.read(name) for name in zipped.namelist() if not _UNUSED_LIBRARY.match(name)}
        sources = core_sources()
        unneeded = unneeded_numpy(sources.values())
        with ZipFile(numpy) as wheel:
            code = (
                name for name in wheel.namelist() if name.endswith((".py", ".so")) and not name.startswith(unneeded)
            )
            arrays = {name: wheel.read(name) for name in code if not _UNUSED_NUMPY.search(name)}
        texts = (path for pattern in ("*.txt", "rules/*.toml") for path in ASSETS.glob(pattern))
        core = sources | {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in texts}
        return {
            "python/library.zip": _compiled_once(library, folder, cache),
            "python/numpy.zip": _compiled_once(arrays, folder, cache),
            "python/core.zip": _compiled(_zipped(core), folder, "beside"),
        }


def _zipped(files: Mapping[str, bytes]) -> bytes:
    """Without dates, so that the same files make the same site and no tablet fetches them twice."""
    zipped = io.BytesIO()
    with ZipFile(zipped, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return zipped.getvalue()


def _compiled(sources: bytes, pyodide: Path, where: str) -> bytes:
    path = pyodide / "sources.zip"
    path.write_bytes(sources)
    command = [node_program("node"), str(_HERE / "compile.mjs"), str(pyodide), where, str(path)]
    run(command, pyodide, "Node.js could not compile the site's Python. It must be version 18 or newer")
    return path.read_bytes()


def _compiled_once(files: Mapping[str, bytes], pyodide: Path, cache: Path) -> bytes:
    sources = _zipped(files)
    recipe = sources + (_HERE / "compile.mjs").read_bytes() + (pyodide / "package.json").read_bytes()
    kept = cache / f"compiled-{hashlib.sha256(recipe).hexdigest()}.zip"
    if not kept.is_file():
        with TemporaryDirectory(dir=cache) as folder:
            draft = Path(folder, kept.name)
            draft.write_bytes(_compiled(sources, pyodide, "replace"))
            draft.replace(kept)
    return kept.read_bytes()
