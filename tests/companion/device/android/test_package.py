"""What buildozer.spec puts into the APK, against what the app needs there."""

import ast
import configparser
import re
import sys
from fnmatch import fnmatch
from pathlib import Path
from xml.etree import ElementTree

import pytest

from companion import __version__

ROOT = Path(__file__).parents[4]
OWN = ("assets", "calibration", "companion", "vision")
#: python-for-android's recipes, with the module that each gives.
RECIPES = {"android": "android", "kivy": "kivy", "numpy": "numpy", "opencv": "cv2", "pillow": "PIL", "pyjnius": "jnius"}
#: Parts of the standard library that its build leaves out.
NOT_BUILT = {
    "bz2",
    "curses",
    "grp",
    "lzma",
    "multiprocessing",
    "readline",
    "resource",
    "termios",
    "tkinter",
    "unittest",
}
#: Imports that a file makes only inside a function, after checking the platform or catching ImportError.
COMPUTER_ONLY = {
    "pillow_heif": "vision/pictures.py",
    "AVFoundation": "vision/sources/permission.py",
    "platformdirs": "companion/device/folders.py",
    "miniaudio": "companion/device/microphone.py",
    "companion.hearing.models": "companion/ui/ears.py",
    "psutil": "companion/device/power.py",
    "companion.web": "companion/ui/*",
}

parser = configparser.ConfigParser()
parser.read(ROOT / "buildozer.spec")
SPEC = parser["app"]


def listed(key):
    return [item.strip() for item in SPEC[key].split(",")]


def is_packed(path):
    """buildozer's own rule, for a spec with no list of extensions."""
    name = path.relative_to(ROOT).as_posix()
    in_excluded_folder = any(name.lower().startswith(f"{folder}/") for folder in listed("source.exclude_dirs"))
    return not in_excluded_folder and not any(fnmatch(name, pattern) for pattern in listed("source.exclude_patterns"))


def own_file(module):
    path = ROOT.joinpath(*module.split("."))
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None)


def imports(node, in_function=False):
    """Every (module, whether a function imports it), leaving out what only a type checker imports."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, in_function) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0, "this test follows only absolute imports"
        yield from ((f"{node.module}.{alias.name}", in_function) for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports(child, in_function or isinstance(node, ast.FunctionDef))


def follow(entry):
    """The files that `entry` can reach, and each import among them that would fail on Android."""
    available = sys.stdlib_module_names - NOT_BUILT | {RECIPES.get(name) for name in listed("requirements")}
    reached, waiting, missing = set(), [entry], set()
    while waiting:
        if (file := waiting.pop()) in reached:
            continue
        reached.add(file)
        for module, in_function in imports(ast.parse(file.read_text(encoding="utf-8"))):
            parts = module.split(".")
            parents = [".".join(parts[: count + 1]) for count in range(len(parts))]
            if in_function and any(fnmatch(file, str(ROOT / COMPUTER_ONLY.get(name, ""))) for name in parents):
                continue
            needed = [path for name in parents if (path := own_file(name))] if parts[0] in OWN else []
            waiting += filter(is_packed, needed)
            if not (all(map(is_packed, needed)) if needed else parts[0] in available):
                missing.add(f"{file.name}: {module}")
    return reached, missing


def test_the_app_imports_only_what_android_has():
    reached, missing = follow(ROOT / "main.py")
    assert missing == set()
    assert {ROOT / "companion/device/android/camera.py", ROOT / "vision/watcher.py"} <= reached


@pytest.mark.parametrize("line", ["import aiohttp", "def f(): import psutil", "import lzma", "import companion.web"])
def test_the_check_finds_what_android_lacks(tmp_path, line):
    (tmp_path / "main.py").write_text(line)
    assert follow(tmp_path / "main.py")[1]


def test_every_asset_is_packed():
    assets = [path for path in (ROOT / "assets").rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    assert Path(SPEC["icon.filename"]) in [path.relative_to(ROOT) for path in assets]
    assert [path for path in assets if not is_packed(path)] == []
    assert "source.include_exts" not in SPEC


def test_nothing_of_training_is_packed():
    packed = [path.relative_to(ROOT) for name in OWN for path in (ROOT / name).rglob("*.*") if is_packed(path)]
    assert [path for path in packed if {"training", "phrasings"} & set(path.parts)] == []


def test_nothing_reads_a_docstring_or_a_source_file_since_the_apk_has_neither():
    reached, _ = follow(ROOT / "main.py")
    assert [file for file in reached if re.search(r"__doc__|getdoc|getsource", file.read_text(encoding="utf-8"))] == []


def test_the_build_is_pinned_and_gets_past_kivys_need_of_requests():
    assert re.fullmatch("[0-9a-f]{40}", SPEC["p4a.commit"])
    assert "charset_normalizer" in listed("requirements")


def test_the_workflow_overrides_only_keys_that_the_spec_has():
    overridden = set(re.findall(r"\bAPP_[A-Z_]+", (ROOT / ".github/workflows/android.yml").read_text()))
    assert "APP_ANDROID_ACCEPT_SDK_LICENSE" in overridden
    assert overridden <= {f"APP_{key.upper().replace('.', '_')}" for key in SPEC}


def test_the_permissions_are_those_that_the_app_asks_for():
    sources = "".join(path.read_text() for path in (ROOT / "companion/device/android").glob("*.py"))
    assert set(listed("android.permissions")) == set(re.findall(r"android\.permission\.[A-Z_]+", sources))


def test_the_version_is_the_projects():
    text = (ROOT / SPEC["version.filename"]).read_text(encoding="utf-8")
    assert re.search(SPEC["version.regex"], text)[1] == __version__


def test_the_manifest_names_the_speech_services():
    extra = (ROOT / SPEC["android.extra_manifest_xml"]).read_text()
    manifest = ElementTree.fromstring(f'<manifest xmlns:android="android">{extra}</manifest>')
    actions = {action.get("{android}name") for action in manifest.iterfind("queries/intent/action")}
    assert actions == {"android.intent.action.TTS_SERVICE", "android.speech.RecognitionService"}
