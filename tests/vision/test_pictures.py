import io
import os
import struct
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from vision import pictures
from vision.files import MediaError
from vision.grey import is_grey
from vision.pictures import MAX_SIDE, decode_picture, load_picture

# pytest resets the filter that the module sets.
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.Image", "ignore:::PIL.TiffImagePlugin")

QUARTERS = np.array([[(200, 30, 30), (30, 160, 60)], [(30, 60, 200), (240, 240, 230)]], np.uint8)


def quarters(size=(320, 240)):
    """Red, green, blue and white, so that every turn, flip and swap of channels shows."""
    return Image.fromarray(QUARTERS).resize(size, Image.Resampling.NEAREST)


def encoded(image, kind, **options):
    pillow_heif.register_heif_opener()
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def oriented(number):
    exif = Image.Exif()
    exif[274] = number
    return exif.tobytes()


def assert_shows(picture, image):
    assert picture.size == image.size
    wanted = np.asarray(image.resize(picture.pixels.shape[1::-1]))[..., ::-1]
    assert np.abs(picture.pixels.astype(int) - wanted).mean() < 4


def with_alpha(level):
    image = quarters()
    image.putalpha(level)
    return image


FORMS = {
    "jpeg": lambda: encoded(quarters(), "JPEG"),
    "progressive": lambda: encoded(quarters(), "JPEG", progressive=True),
    "cmyk": lambda: encoded(quarters().convert("CMYK"), "JPEG"),
    "several-pictures": lambda: encoded(quarters(), "MPO", save_all=True, append_images=[quarters((80, 60))]),
    "png": lambda: encoded(quarters(), "PNG"),
    "palette": lambda: encoded(quarters().quantize(), "PNG"),
    "opaque-alpha": lambda: encoded(with_alpha(255), "PNG"),
    "half-alpha": lambda: encoded(with_alpha(128), "PNG"),
    "unused-alpha": lambda: encoded(with_alpha(0), "PNG"),
    "16-bit": lambda: cv2.imencode(".png", np.asarray(quarters())[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
    "webp": lambda: encoded(quarters(), "WEBP"),
    "heic": lambda: encoded(quarters(), "HEIF"),
    "avif": lambda: encoded(quarters(), "AVIF"),
    "tiff": lambda: encoded(quarters(), "TIFF"),
    "bmp": lambda: encoded(quarters(), "BMP"),
    "gif": lambda: encoded(quarters(), "GIF"),
    "broken-exif": lambda: encoded(quarters(), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7f"),
    "broken-profile": lambda: encoded(quarters(), "JPEG", icc_profile=b"no profile"),
    "trailing-video": lambda: encoded(quarters(), "JPEG") + b"\0\0\0\x18ftypmp42" + bytes(500),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_picture_under_any_name(form, tmp_path):
    path = tmp_path / "Été à la plage" / "IMG 1.PNG"
    path.parent.mkdir()
    path.write_bytes(FORMS[form]())
    assert_shows(load_picture(path), quarters())


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_is_turned_once_as_its_exif_says(kind, orientation):
    shown = ImageOps.exif_transpose(Image.open(io.BytesIO(encoded(quarters(), "PNG", exif=oriented(orientation)))))
    assert_shows(decode_picture(encoded(quarters(), kind, exif=oriented(orientation))), shown)


def test_what_is_fully_transparent_is_not_shown():
    image = with_alpha(255)
    image.paste((0, 0, 255, 0), (0, 0, 40, 40))
    pixels = decode_picture(encoded(image, "PNG")).pixels
    assert pixels[20, 20].tolist() == [128, 128, 128]
    assert pixels[60, 60].tolist() == [30, 30, 200]


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
@pytest.mark.parametrize("size", [(4032, 3024), (2501, 1875), (3001, 4001)])
def test_a_large_photo_is_reduced_and_its_points_map_back(kind, size):
    image = Image.new("RGB", size)
    x, y = size[0] * 9 // 10, size[1] * 7 // 10
    image.paste("red", (x - 10, y - 10, x + 11, y + 11))
    picture = decode_picture(encoded(image, kind))
    assert picture.size == size
    assert 1400 <= max(picture.pixels.shape) <= MAX_SIDE
    rows, columns = np.nonzero(picture.pixels[..., 2] > 100)
    assert picture.to_full_size((columns.mean(), rows.mean())) == pytest.approx((x, y), abs=2)


@pytest.mark.parametrize("form", ["jpeg", "progressive", "png", "webp", "heic", "avif", "tiff", "bmp", "gif"])
@pytest.mark.parametrize("share", [0.1, 0.8])
def test_a_cut_off_picture_is_refused(form, share):
    data = FORMS[form]()
    with pytest.raises(MediaError, match="cut off"):
        decode_picture(data[: max(16, int(len(data) * share))])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "is empty"),
        (b"blue D7\n", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "not a picture"),
        (b"\0\0\0\x18ftypmp42" + bytes(50), "a video"),
    ],
)
def test_a_bad_file_names_its_cause(content, cause, tmp_path):
    if content is not None:
        (tmp_path / "board.jpg").write_bytes(content)
    with pytest.raises(MediaError, match=cause):
        load_picture(tmp_path / "board.jpg")


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(MediaError, match="a folder"):
        load_picture(tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_a_pipe_is_refused_without_waiting_for_a_writer(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(MediaError, match="not an ordinary file"):
        load_picture(tmp_path / "pipe")


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(FORMS["png"]())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(MediaError, match=r"too large.*120 megapixels"):
        decode_picture(bytes(data))


def test_a_caller_can_set_a_lower_limit():
    with pytest.raises(MediaError, match=r"320x240.*0\.05 megapixels"):
        decode_picture(FORMS["jpeg"](), max_pixels=50_000)


def test_too_many_bytes_are_refused(tmp_path):
    with (tmp_path / "long.webp").open("wb") as file:
        file.write(FORMS["webp"]())
        file.truncate(pictures.MAX_BYTES + 1)
    with pytest.raises(MediaError, match=r"limit is \d+ MB"):
        load_picture(tmp_path / "long.webp")


def test_heic_without_its_library_says_what_to_do(monkeypatch):
    data = FORMS["heic"]()
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(MediaError, match="save it as a JPEG"):
        decode_picture(data)


@pytest.mark.parametrize(
    ("convert", "kind"),
    [
        (lambda image: image.convert("L"), "JPEG"),
        (lambda image: image.convert("L").convert("RGB"), "WEBP"),
        (lambda image: image.convert("LA"), "PNG"),
        (lambda image: Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257), "PNG"),
    ],
)
def test_grey_is_told_by_the_pixels(convert, kind):
    picture = decode_picture(encoded(convert(quarters()), kind))
    assert is_grey(picture.pixels)
    assert_shows(picture, quarters().convert("L").convert("RGB"))


@pytest.mark.parametrize("level", [0, 9, 255])
def test_a_blank_picture_is_not_grey(level):
    assert not is_grey(np.full((480, 640, 3), level, np.uint8))


def test_a_dim_picture_is_not_grey():
    assert not is_grey(np.asarray(quarters()) // 16)


@settings(max_examples=150)
@given(st.sampled_from(["jpeg", "png", "webp", "gif"]), st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_damage_gives_a_picture_or_a_cause(form, at, junk):
    data = FORMS[form]()
    try:
        pixels = decode_picture(data[:at] + junk + data[at + len(junk) :], max_pixels=1_000_000).pixels
    except MediaError as error:
        assert "picture" in str(error)
    else:
        assert (pixels.dtype, pixels.shape[2]) == (np.uint8, 3)
