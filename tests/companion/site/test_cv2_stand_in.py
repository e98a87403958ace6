"""The stand-in, in Chromium, against the real cv2 on the same inputs."""

import ast
import io
import json
from base64 import b64decode, b64encode

import cv2
import numpy as np
import pytest

from companion.benchmark.hosting import StaticHost
from companion.site.python import core_sources, imports_of
from vision.drawn.tables import draw_table

#: Each expression, and the most by which a value may differ. Vector code rounds some pixels the other way.
CALLS = [
    ("cv2.resize(picture, (77, 41))", 1),
    ("cv2.resize(picture[3:163, 5:205], (100, 80), interpolation=cv2.INTER_AREA)", 0),
    ("cv2.resize(picture[:6, :10][::-1], (5, 3), interpolation=cv2.INTER_AREA)", 0),
    ("cv2.resize(picture[:2, :4], (2, 1), interpolation=cv2.INTER_AREA)", 0),
    ("cv2.resize(picture[:4, :2], (1, 2), interpolation=cv2.INTER_AREA)", 0),
    ("cv2.resize(picture[:6, :10, ::-1], (5, 3), interpolation=cv2.INTER_AREA)", 1),
    ("cv2.resize(picture, (80, 45), interpolation=cv2.INTER_AREA)", 1),
    ("cv2.resize(grey, None, fx=0.5, fy=0.25, interpolation=cv2.INTER_NEAREST)", 0),
    ("cv2.resize(grey[..., None], (np.int64(9), np.int32(1)))", 1),
    ("cv2.warpPerspective(picture, twist, (48, 40), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)", 1),
    ("cv2.warpPerspective(floats, twist, (400, 40), borderMode=cv2.BORDER_REPLICATE)", 0.02),
    ("cv2.remap(picture, np.rint(places).astype(np.int16), None, cv2.INTER_NEAREST)", 0),
    ("cv2.remap(picture, places[..., 0], places[..., 1], cv2.INTER_LINEAR)", 1),
    ("cv2.remap(picture[:, :150], places, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)", 1),
    ("cv2.remap(picture[:1, :1], places[:1, :1], None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)", 0),
    ("cv2.copyMakeBorder(picture, 0, 3, 1, 5, cv2.BORDER_CONSTANT)", 0),
    ("cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)", 0),
    ("cv2.GaussianBlur(grey, (0, 0), 1.2)", 1),
    ("cv2.boxFilter(floats, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)", 1e-3),
    ("cv2.dilate(floats.astype(np.float64), np.ones((3, 3), np.uint8))", 0),
    ("cv2.absdiff(picture, picture[::-1])", 0),
    ("cv2.divide(picture, picture[::-1], scale=110)", 1),
    ("cv2.transform(picture, np.diag(np.float32([0.5, 1.1, 2])))", 1),
    ("cv2.merge([grey, grey[::-1], grey])", 0),
    ("cv2.findHomography(points, moved)", 1e-4),
    ("cv2.findHomography(points, moved + 50 * (np.arange(40) % 9 == 0)[:, None], cv2.RANSAC, 1.0)", 1e-3),
    ("cv2.findHomography(points, moved, cv2.RANSAC, 0.8, maxIters=100)", 1e-3),
    ("cv2.perspectiveTransform(places, twist)", 1e-3),
    ("cv2.calcOpticalFlowPyrLK(grey, np.roll(grey, 2, 1), points.astype(np.float32), None)", 0.05),
    (
        "cv2.calcOpticalFlowPyrLK(grey, np.roll(grey, 9, 1), np.float32(points), np.float32(points + (8, 0)), "
        "winSize=(16, 16), maxLevel=0, criteria=(3, 10, 0.03), flags=cv2.OPTFLOW_USE_INITIAL_FLOW)",
        0.05,
    ),
    ("cv2.blur(grey, (15, 9))", 1),
    ("cv2.copyTo(picture, grey // 128, picture // 2)", 0),
    ("cv2.rectangle(picture.copy(), (3, 4), (50, 60), (1, 2, 3), cv2.FILLED)", 0),
    ("cv2.fillPoly(grey.copy(), [np.int32(points[:5])], (255,))", 0),
    ("cv2.polylines(picture.copy(), list(np.int32(points).reshape(8, 5, 2)), False, (0, 9, 99), 2, cv2.LINE_AA)", 0),
    ("cv2.findHomography(points[:6] * 0, moved[:6])", 0),
    ("cv2.contourArea(points[:4].astype(np.float32), oriented=True)", 1e-3),
    ("cv2.isContourConvex(np.float32([(0, 0), (4, 0), (4, 4), (0, 4)]))", 0),
    ("cv2.isContourConvex(np.float32([(0, 0), (4, 4), (4, 0), (0, 4)]))", 0),
    ("cv2.dnn.blobFromImage(picture)", 0),
    ("Network('cards').run(picture=cv2.dnn.blobFromImage(picture[:176]))", 2e-3),
    ("judge_spaces(picture, BoardPose.through(centres, (320, 180)), np.arange(13)).odds", 0.02),
    ("[cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in map(read_only, [picture, ~picture]) for _ in 'ab']", 0),
]

#: Runs on both sides.
HELPERS = """
import io
from base64 import b64decode, b64encode
import cv2, numpy as np
from calibration.network import Network
from calibration.pose import BoardPose
from vision.chips import judge_spaces

def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array

def parts(value):
    values = value if isinstance(value, tuple) else (value,)
    return [np.array("None" if each is None else each) for each in values]

def sent(value):
    file = io.BytesIO()
    np.savez(file, *parts(value))
    return b64encode(file.getvalue()).decode()
"""
#: Counts what iPadOS trips over: modules with a struct type or a `ref.test`, and the megabytes of a shared memory.
WATCH_WASM = r"""
Object.assign(globalThis, { withGc: 0, largestShared: 0 });
const note = (bytes) => (withGc += bytes.length < 1000 && /^\0asm.{7}_|\xfb\x14/s.test(String.fromCharCode(...bytes)));
const watch = (name, see) => (WebAssembly[name] = new Proxy(WebAssembly[name], {
    apply: (target, self, given) => (see(given[0]), target(...given)),
    construct: (target, given) => (see(given[0]), new target(...given)),
}));
for (const name of ["compile", "Module"]) watch(name, note);
watch("Memory", ({ shared, maximum }) => shared && (largestShared = Math.max(largestShared, maximum / 16)));
"""
START = """async (url) => {
    window.arrays = await import(`${url}scripts/arrays.js`);
    Object.assign(window, await (await import(`${url}scripts/vision.js`)).startVision());
}"""


@pytest.fixture(scope="module")
def inputs():
    table, rng = draw_table(1, size=(320, 180)), np.random.default_rng(0)
    grey, points = table.pixels[..., 1].copy(), rng.uniform(20, 160, (40, 2))
    twist = np.array([(1.3, 0.1, 5.2), (-0.1, 0.9, 20.7), (1e-4, 2e-4, 1)])
    return {
        "picture": table.pixels,
        "grey": grey,
        "floats": grey.astype(np.float32),
        "twist": twist,
        "places": rng.uniform(-5, 200, (20, 30, 2)).astype(np.float32),
        "points": points,
        "moved": cv2.perspectiveTransform(points[None], twist)[0],
        "centres": 20 + 15.0 * np.dstack(np.meshgrid(range(10), range(10))),
    }


@pytest.fixture(scope="module")
def in_browser(site, chromium, inputs):
    """Runs Python beside the stand-in, with the inputs at hand, and gives its last expression."""
    with StaticHost(site) as host:
        page = chromium.new_page()
        page.goto(f"{host.url}licences/index.txt")
        page.evaluate(f"() => {{ {WATCH_WASM} }}")
        page.evaluate(START, host.url)
    file = io.BytesIO()
    np.savez(file, **inputs)

    def run(code):
        return page.evaluate("(code) => python.runPython(code)", code)

    run(f"{HELPERS}\nglobals().update(np.load(io.BytesIO(b64decode({b64encode(file.getvalue())}))))")
    return run


@pytest.mark.parametrize(("call", "tolerance"), CALLS)
def test_a_call_gives_what_the_real_one_gives(in_browser, inputs, call, tolerance):
    names = dict(inputs)
    exec(HELPERS, names)
    real = eval(f"parts({call})", names)
    stood_in = list(np.load(io.BytesIO(b64decode(in_browser(f"sent({call})")))).values())
    assert [(each.shape, each.dtype) for each in stood_in] == [(each.shape, each.dtype) for each in real]
    for ours, theirs in zip(stood_in, real, strict=True):
        if theirs.dtype.kind in "uif":
            np.testing.assert_allclose(ours.astype(float), theirs.astype(float), rtol=0, atol=tolerance)
        else:
            np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("call", ["cv2.resize(picture[:0], (4, 4))", "cv2.cvtColor(grey, cv2.COLOR_BGR2GRAY + 34)"])
def test_a_bad_call_raises_cv2_s_error_and_the_next_works(in_browser, inputs, call):
    with pytest.raises(cv2.error):
        eval(call, {"cv2": cv2, **inputs})
    assert "OpenCV" in in_browser(f"try: {call}\nexcept cv2.error as error: said = str(error)\nsaid")
    assert in_browser("cv2.resize(picture, (4, 5)).size") == 60


def uses_of_cv2(source):
    """Each `cv2.name`, with the count of its plain arguments and its keywords where it is called."""
    nodes = list(ast.walk(ast.parse(source)))
    calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and (name := ast.unparse(node)).startswith("cv2."):
            call = calls.get(node)
            if name.replace(".", "").replace("_", "").isalnum():
                yield name, call and (len(call.args), [each.arg for each in call.keywords if each.arg])


#: Only `read --annotate` writes on a picture.
LABELS = {("vision/annotate.py", f"cv2.{name}") for name in ("getFontScaleFromHeight", "getTextSize", "putText")}
#: Gives the uses that the stand-in can't serve, and each constant's value.
CHECK = """
import inspect, json
def check(uses):
    faults, constants = [], {}
    for path, name, call in uses:
        try:
            found = eval(name)
            if call and found is not cv2.error:
                inspect.signature(found).bind_partial(*range(call[0]), **dict.fromkeys(call[1]))
            if isinstance(found, int):
                constants[name] = found
        except (AttributeError, TypeError) as error:
            faults.append(f"{path}: {name}: {error}")
    return json.dumps([faults, constants])
"""


def test_the_core_uses_nothing_of_cv2_that_the_stand_in_lacks(in_browser):
    uses = [(path, *use) for path, source in core_sources().items() for use in uses_of_cv2(source)]
    uses = [use for use in uses if use[:2] not in LABELS]
    lacking = [("example", *use) for use in uses_of_cv2("cv2.imread('a'); cv2.resize(a, b, dst=c); cv2.NO_SUCH")]
    faults, constants = json.loads(in_browser(f"{CHECK}\ncheck({uses + lacking!r})"))
    assert [fault for fault in faults if not fault.startswith("example")] == [], "add to companion/site/cv2_stand_in.py"
    assert len(faults) == len(lacking)
    assert constants == {name: eval(name) for name in constants}
    assert "cv2.INTER_AREA" in constants


def test_every_function_of_the_stand_in_is_compared():
    source = ast.parse(core_sources()["cv2.py"])
    functions = {node.name for node in source.body if isinstance(node, ast.FunctionDef) and node.name[0] != "_"}
    assert {name for name in functions if not any(f"cv2.{name}(" in call for call, _ in CALLS)} == set()


def test_all_that_the_core_imports_is_in_the_site(in_browser):
    sources = core_sources()
    wanted = {name.partition(".")[0] for source in sources.values() for name in imports_of(source)}
    assert wanted >= {"numpy", "sqlite3"}
    modules = wanted | {path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in sources}
    in_browser(f"import {', '.join(sorted(modules))}")


@pytest.mark.parametrize("width", [5, 5501])
def test_a_canvas_s_pixels_become_a_frame_s(in_browser, width):
    rgba = np.random.default_rng(0).integers(0, 256, (3, width, 4), np.uint8)
    filled = in_browser(f"""
from pyodide.code import run_js
frame = np.empty((3, {width}, 3), np.uint8)
run_js("(frame) => arrays.withBytes(frame, (bgr) => fill(bgr, new Uint8ClampedArray({rgba.ravel().tolist()})))")(frame)
str(frame.tolist())""")
    assert json.loads(filled) == cv2.cvtColor(rgba, cv2.COLOR_RGBA2BGR).tolist()


def test_it_starts_with_no_wasm_gc_and_no_large_shared_memory(in_browser):
    assert in_browser("import js; str((js.withGc, js.largestShared))") == "(0, 512)"
