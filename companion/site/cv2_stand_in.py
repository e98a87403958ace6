"""What the core uses of `cv2`, over OpenCV.js and ONNX Runtime. The site carries this file as `cv2.py`.

Names, argument names and results are those of the real module. Arrays are copied in and out by `scripts/opencv.js`.
"""

import json
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import networks_js
import numpy as np
from numpy.typing import NDArray
from opencv_js import call as call_opencv
from opencv_js import collect as collect_outputs
from opencv_js import constant
from pixels_js import halve, sample
from pyodide.ffi import JsException

Array = NDArray[Any]

#: OpenCV.js has other names for these.
TERM_CRITERIA_COUNT, TERM_CRITERIA_EPS = 1, 2

#: In the order of OpenCV's depth numbers.
_DEPTHS = [np.dtype(kind) for kind in ("u1", "i1", "u2", "i2", "i4", "f4", "f8")]
_OUT = {"mat": "empty", "out": True}
_BORDER_REPLICATE, _BORDER_DEFAULT = 1, 4
_INTER_LINEAR, _INTER_AREA = 1, 3
_CENTRE = {"x": -1, "y": -1}

#: The last read-only picture that was copied in. A frame is cut up by a hundred calls, and is copied for only one.
_frame: Array | None = None


class error(Exception):
    pass


class _Changed(NamedTuple):
    """An argument that comes back as an output."""

    array: Array


def __getattr__(name: str) -> int:
    """The other constants."""
    value = constant(name)
    if not isinstance(value, int):
        raise AttributeError(f"the browser's stand-in for cv2 has no {name}")
    globals()[name] = value
    return value


def _address(array: Array) -> int:
    """Handing over an array itself would cost more than most calls do."""
    return int(array.__array_interface__["data"][0])


def _describe(argument: object, arrays: list[Array]) -> Any:
    """`arrays` keeps alive each array whose address is given out."""
    global _frame
    if not isinstance(argument, np.ndarray):
        if argument is None:
            return {"mat": "empty"}
        if isinstance(argument, list):
            return {"mat": "several", "each": [_describe(each, arrays) for each in argument]}
        if isinstance(argument, _Changed):
            return {**_describe(argument.array.copy(), arrays), "out": True}
        return argument.item() if isinstance(argument, np.generic) else argument
    # The real module narrows these too.
    array = np.ascontiguousarray(argument, np.int32 if argument.dtype == np.int64 else None)
    if array.dtype not in _DEPTHS or array.ndim > 3:
        raise error(f"an array of {array.dtype} with the shape {array.shape} is no picture")
    arrays.append(array)
    shape, owner = (*array.shape, 1, 1)[:3], array if array.base is None else array.base
    described = {"mat": "in", "address": _address(array), "shape": shape, "depth": _DEPTHS.index(array.dtype)}
    if not (isinstance(owner, np.ndarray) and owner.base is None and not owner.flags.writeable):
        return described
    if (owner.shape, owner.dtype) != (array.shape, array.dtype) or (owner is not _frame and len(arrays) > 1):
        return described
    known, _frame = owner is _frame, owner
    return {"mat": "frame"} if known else {**described, "mat": "frame"}


def _call(name: str, *arguments: object) -> Any:
    """What the function returns, if anything, and then its outputs: one value, or a tuple of several."""
    arrays: list[Array] = []
    described = json.dumps([_describe(argument, arrays) for argument in arguments])
    try:
        returned = json.loads(call_opencv(name, described))
    except JsException as failure:  # OpenCV.js is built without its messages.
        raise error(f"OpenCV refused {name}{described}: {failure.message}") from None
    results = [np.empty(each["shape"], _DEPTHS[each["depth"]]) if type(each) is dict else each for each in returned]
    collect_outputs(*[_address(each) for each in results if isinstance(each, np.ndarray)])
    return results[0] if len(results) == 1 else tuple(results)


def _size(size: Sequence[int] | None) -> dict[str, int]:
    width, height = size or (0, 0)
    return {"width": int(width), "height": int(height)}


def _point(point: Sequence[int]) -> dict[str, int]:
    return {"x": int(point[0]), "y": int(point[1])}


def _draw(name: str, img: Array, *arguments: object) -> Array:
    img[...] = _call(name, _Changed(img), *arguments)
    return img


def _colour(color: Sequence[float]) -> tuple[float, ...]:
    return (*color, 0, 0, 0)[:4]


def _is_bgr(src: Array) -> bool:
    return bool(src.size and src.dtype == np.uint8 and src.shape[2:] == (3,) and src.strides[1:] == (3, 1))


def resize(src: Array, dsize: Sequence[int] | None, *, fx: float = 0, fy: float = 0, interpolation: int = 1) -> Any:
    if dsize and interpolation == _INTER_AREA and _is_bgr(src):
        width, height = map(int, dsize)
        if src.shape == (2 * height, 2 * width, 3) and width > 1:
            half = np.empty((height, width, 3), np.uint8)
            halve(_address(src), src.strides[0], _address(half), width, height)
            return half
    return _call("resize", src, _OUT, _size(dsize), fx, fy, interpolation)


def warpPerspective(src: Array, M: Array, dsize: Sequence[int], *, flags: int = 1, borderMode: int = 0) -> Any:
    return _call("warpPerspective", src, _OUT, M, _size(dsize), flags, borderMode)


def remap(src: Array, map1: Array, map2: Array | None, interpolation: int, *, borderMode: int = 0) -> Any:
    by_points = map2 is None and map1.size and map1.dtype == np.float32 and map1.shape[2:] == (2,)
    if by_points and _is_bgr(src) and (interpolation, borderMode) == (_INTER_LINEAR, _BORDER_REPLICATE):
        src, points = np.ascontiguousarray(src), np.ascontiguousarray(map1)
        samples = np.empty((*points.shape[:2], 3), np.uint8)
        sample(_address(src), *src.shape[1::-1], _address(points), points.size // 2, _address(samples))
        return samples
    return _call("remap", src, _OUT, map1, map2, interpolation, borderMode)


def copyMakeBorder(src: Array, top: int, bottom: int, left: int, right: int, borderType: int) -> Any:
    return _call("copyMakeBorder", src, _OUT, top, bottom, left, right, borderType)


def cvtColor(src: Array, code: int) -> Any:
    return _call("cvtColor", src, _OUT, code)


def GaussianBlur(src: Array, ksize: Sequence[int], sigmaX: float) -> Any:
    return _call("GaussianBlur", src, _OUT, _size(ksize), sigmaX)


def blur(src: Array, ksize: Sequence[int]) -> Any:
    return _call("blur", src, _OUT, _size(ksize))


def boxFilter(
    src: Array, ddepth: int, ksize: Sequence[int], *, normalize: bool = True, borderType: int = _BORDER_DEFAULT
) -> Any:
    return _call("boxFilter", src, _OUT, ddepth, _size(ksize), _CENTRE, normalize, borderType)


def dilate(src: Array, kernel: Array | None, *, iterations: int = 1) -> Any:
    return _call("dilate", src, _OUT, kernel, _CENTRE, iterations)


def absdiff(src1: Array, src2: Array) -> Any:
    return _call("absdiff", src1, src2, _OUT)


def divide(src1: Array, src2: Array, *, scale: float = 1) -> Any:
    return _call("divide", src1, src2, _OUT, scale)


def transform(src: Array, m: Array) -> Any:
    return _call("transform", src, _OUT, m)


def merge(mv: Sequence[Array]) -> Any:
    return np.dstack(mv)


def copyTo(src: Array, mask: Array, dst: Array) -> Array:
    np.copyto(dst, src, where=(mask > 0)[..., None] if src.ndim > mask.ndim else mask > 0)
    return dst


def rectangle(img: Array, pt1: Sequence[int], pt2: Sequence[int], color: Sequence[float], thickness: int = 1) -> Array:
    return _draw("rectangle", img, _point(pt1), _point(pt2), _colour(color), thickness)


def fillPoly(img: Array, pts: Sequence[Array], color: Sequence[float]) -> Array:
    return _draw("fillPoly", img, list(pts), _colour(color))


def polylines(
    img: Array, pts: Sequence[Array], isClosed: bool, color: Sequence[float], thickness: int = 1, lineType: int = 8
) -> Array:
    return _draw("polylines", img, list(pts), isClosed, _colour(color), thickness, lineType)


def perspectiveTransform(src: Array, m: Array) -> Any:
    return _call("perspectiveTransform", src, _OUT, m)


def findHomography(
    srcPoints: Array, dstPoints: Array, method: int = 0, ransacReprojThreshold: float = 3, *, maxIters: int = 2000
) -> Any:
    return _call("findHomography", srcPoints, dstPoints, method, ransacReprojThreshold, _OUT, maxIters)


def calcOpticalFlowPyrLK(
    prevImg: Array,
    nextImg: Array,
    prevPts: Array,
    nextPts: Array | None,
    *,
    winSize: Sequence[int] = (21, 21),
    maxLevel: int = 3,
    criteria: tuple[int, int, float] = (3, 30, 0.01),
    flags: int = 0,
) -> Any:
    found = _OUT if nextPts is None else _Changed(nextPts)
    stop = dict(zip(("type", "maxCount", "epsilon"), criteria, strict=True))
    return _call(
        "calcOpticalFlowPyrLK", prevImg, nextImg, prevPts, found, _OUT, _OUT, _size(winSize), maxLevel, stop, flags
    )


def contourArea(contour: Array, oriented: bool = False) -> float:
    return float(_call("contourArea", contour, oriented))


def isContourConvex(contour: Array) -> Any:
    return _call("isContourConvex", contour)


class _Net:
    """Runs on ONNX Runtime, which has the vector instructions that OpenCV.js lacks."""

    def __init__(self, buffer: Array) -> None:
        self._network = networks_js.load(buffer)
        self._inputs: dict[str, Array] = {}

    def setInput(self, blob: Array, name: str) -> None:
        self._inputs[name] = np.ascontiguousarray(blob, np.float32)

    def forward(self) -> Array:
        try:
            shapes = self._network.run(json.dumps(list(self._inputs)), *self._inputs.values())
        except JsException as failure:
            raise error(failure.message) from None
        output = np.empty(json.loads(shapes)[0], np.float32)
        self._network.collect(output)
        return output


def _blobFromImage(image: Array) -> Array:
    return np.atleast_3d(image).transpose(2, 0, 1)[None].astype(np.float32, order="C")


dnn = SimpleNamespace(Net=_Net, readNetFromONNX=_Net, blobFromImage=_blobFromImage)
