import hashlib
import json
import re
import shutil
from zipfile import ZipFile

import pytest
from PIL import Image

from companion.site import SiteError
from companion.site.patches import patched
from companion.site.python import ROOT, core_sources, unneeded_numpy
from tests.companion.site.conftest import listed

PAGE = ROOT / "companion" / "web" / "page"


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_list_names_every_file_with_its_hash(site):
    hashes = {path: hashlib.sha256(content).hexdigest() for path, content in contents(site).items()}
    del hashes["files.json"]
    assert {file["path"]: file["sha256"] for file in listed(site)["files"]} == hashes


def test_the_page_is_serve_s_but_for_its_link(site):
    differing = {name for name, content in contents(PAGE).items() if contents(site / "page").get(name) != content}
    assert differing == {"index.html", "link.js"}


def test_the_project_s_python_is_unchanged_and_only_the_core(site):
    with ZipFile(site / "python" / "core.zip") as core:
        names = [name for name in core.namelist() if name.endswith(".py") and name != "cv2.py"]
        assert [name for name in names if core.read(name) != (ROOT / name).read_bytes()] == []
    assert "vision/watcher.py" in names
    assert [name for name in names if {"training", "drawn", "ui", "cli"} & set(name.split("/"))] == []


@pytest.mark.parametrize("source", ["rng = np.random.default_rng()", "from numpy import random", "import numpy.random"])
def test_a_part_of_numpy_is_carried_as_soon_as_the_core_names_it(source):
    assert set(unneeded_numpy([b"import random"])) - set(unneeded_numpy([source.encode()])) == {"numpy/random/"}


def test_the_page_can_draw_each_icon_that_the_core_names():
    named = set(re.findall(r'icon="(\w+)"', b"".join(core_sources().values()).decode()))
    assert {"flag", "undo"} <= named <= set(re.findall(r"^  (\w+):", (PAGE / "icons.js").read_text(), re.MULTILINE))


def test_the_icons_have_the_sizes_that_the_manifest_states(site):
    icons = json.loads((site / "manifest.webmanifest").read_text())["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        with Image.open(site / icon["src"]) as picture:
            assert icon["sizes"] == f"{picture.width}x{picture.height}"


def test_each_licence_in_the_index_is_there(site):
    names = {path.name for path in (site / "licences").iterdir()} - {"index.txt"}
    assert names == {word for word in (site / "licences" / "index.txt").read_text().split() if word in names}
    assert len(names) == 7
    assert "NumPy Developers" in (site / "licences" / "numpy.txt").read_text(encoding="utf-8")


def test_a_rebuild_is_the_same_site_and_removes_only_its_own_old_files(site, cli, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    earlier = listed(site)
    earlier["files"] += [{"path": "scripts/old.js"}, {"path": "../beside.txt"}]
    (folder / "files.json").write_text(json.dumps(earlier))
    for name in ("scripts/old.js", "CNAME", "../beside.txt"):
        (folder / name).write_text("text")
    done = cli("site", folder, "--json")
    assert json.loads(done.stdout)["version"] == earlier["version"]
    assert contents(folder).keys() - contents(site).keys() == {"CNAME"}
    assert (tmp_path / "beside.txt").exists()


@pytest.mark.parametrize(("target", "said"), [(".", "holds other files"), ("notes.txt", "is a file")])
def test_someone_else_s_files_are_left_alone(cli, tmp_path, target, said):
    (tmp_path / "notes.txt").write_text("mine")
    done = cli("site", tmp_path / target)
    assert (done.returncode, contents(tmp_path)) == (2, {"notes.txt": b"mine"})
    assert said in done.stderr
    assert str(tmp_path) in done.stderr


def test_a_patch_that_no_longer_applies_fails_the_build(site):
    with pytest.raises(SiteError, match=r"no longer applies: runtime/pyodide\.asm\.js"):
        patched(contents(site))
