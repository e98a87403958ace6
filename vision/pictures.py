"""Photos as people have them, turned into upright BGR pixels of a size that is quick to read."""

import io
import warnings
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from calibration.pose import Pixels
from vision.files import HEAD_BYTES, MediaError, is_heif, is_picture, is_video, read_head

#: The largest picture, in pixels: above every phone's usual output, and within a tablet's memory.
MAX_PIXELS = 120_000_000
#: The largest file, in bytes. Some decoders load all of it before they tell its size in pixels.
MAX_BYTES = 400_000_000
#: A long side, in pixels, that still gives each space about a hundred. JPEGs are decoded reduced, but not below it.
ENOUGH_SIDE = 1400
#: The longest side, in pixels, that is kept: half of a 12-megapixel photo's.
MAX_SIDE = 2048

# Pillow warns of large pictures and of odd metadata. The first has a limit here, and the second does no harm.
warnings.filterwarnings("ignore", module=r"PIL\.")


@dataclass(frozen=True, eq=False)
class Photo:
    """A photo as a viewer shows it. `size` is its full (width, height), and `pixels` may be smaller."""

    pixels: Pixels
    size: tuple[int, int]

    def to_full_size(self, point: tuple[float, float]) -> tuple[float, float]:
        """Where a point of `pixels` lies in the file's picture."""
        height, width = self.pixels.shape[:2]
        return (point[0] + 0.5) * self.size[0] / width - 0.5, (point[1] + 0.5) * self.size[1] / height - 0.5


def load_picture(path: str | PathLike[str]) -> Photo:
    """Reads a picture file, whatever its extension. Raises MediaError with the cause."""
    file = Path(path)
    head = read_head(file)
    _check(head, file.stat().st_size)
    with file.open("rb") as stream:
        return _decode(stream, head, MAX_PIXELS)


def decode_picture(data: bytes, max_pixels: int = MAX_PIXELS) -> Photo:
    """The same for a picture in memory."""
    if not data:
        raise MediaError("the picture is empty")
    _check(data[:HEAD_BYTES], len(data))
    return _decode(io.BytesIO(data), data[:HEAD_BYTES], max_pixels)


def save_picture(path: Path, pixels: Pixels) -> None:
    """Writes in the format that the extension names. Unlike `cv2.imwrite`, it takes any name and raises OSError."""
    path.write_bytes(cv2.imencode(path.suffix, pixels)[1].tobytes())


def as_jpeg(pixels: Pixels, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", pixels, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def shrink(pixels: Pixels, longest: int = MAX_SIDE) -> Pixels:
    """Scales down to at most `longest` pixels on the long side."""
    height, width = pixels.shape[:2]
    scale = longest / max(height, width)
    if scale >= 1:
        return pixels
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), dtype=np.uint8)


def _check(head: bytes, length: int) -> None:
    if is_video(head):
        raise MediaError("this is a video, not a picture; follow it with `track`")
    if not is_picture(head):
        raise MediaError("this is not a picture (JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP or GIF)")
    if length > MAX_BYTES:
        raise MediaError(f"the file is too large: {length / 1e6:.0f} MB, and the limit is {MAX_BYTES / 1e6:.0f} MB")


def _decode(stream: io.BufferedIOBase, head: bytes, max_pixels: int) -> Photo:
    if is_heif(head):
        _enable_heif()
    limit = f"the limit is {max_pixels / 1e6:g} megapixels"
    try:
        image = Image.open(stream)  # type: ignore[arg-type]
        width, height = image.size
        if width * height > max_pixels:
            raise MediaError(f"the picture is too large: {width}x{height} pixels, and {limit}")
        return _upright(image)
    except MediaError:
        raise
    except Image.DecompressionBombError:
        raise MediaError(f"the picture is too large: {limit}") from None
    except MemoryError:
        raise MediaError("the picture is too large for this device's memory") from None
    except Exception as error:  # Each format's decoder raises errors of its own.
        raise MediaError("the picture is cut off or damaged") from error


def _enable_heif() -> None:
    try:
        import pillow_heif
    except ImportError:  # Android has no build of it.
        raise MediaError("HEIC pictures can't be read on this device; save it as a JPEG") from None
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def _upright(image: Image.Image) -> Photo:
    width, height = image.size
    reduction = max(1, max(width, height) // ENOUGH_SIDE)
    image.draft(None, (max(1, width // reduction), max(1, height // reduction)))
    image.load()
    colour = _rgb(image)
    if (factor := max(colour.size) // ENOUGH_SIDE) > 1:
        colour = colour.reduce(factor)
    # Turning comes after reducing, which spares a second copy at full size.
    colour.info, unturned = image.info, colour.size
    with suppress(Exception):  # Broken metadata is ignored, as viewers do.
        ImageOps.exif_transpose(colour, in_place=True)
    colour = _in_srgb(colour, image.info.get("icc_profile"))
    pixels = np.asarray(cv2.cvtColor(shrink(np.asarray(colour)), cv2.COLOR_RGB2BGR), dtype=np.uint8)
    return Photo(pixels, (width, height) if colour.size == unturned else (height, width))


def _rgb(image: Image.Image) -> Image.Image:
    """Eight-bit RGB, or CMYK, which waits for its profile."""
    if image.mode in ("RGB", "CMYK"):
        return image
    if image.mode.startswith("I"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert("RGB")
    colour = image.convert("RGB")
    if image.has_transparency_data:
        # What is fully transparent is not part of the picture. The rest keeps its colour, unmixed with a background.
        alpha = (image if "A" in image.getbands() else image.convert("RGBA")).getchannel("A")
        if alpha.getbbox():
            colour.paste("grey", mask=alpha.point([255] + [0] * 255))
    return colour


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Applies a colour profile, unless it is so near sRGB that the time would buy nothing."""
    if profile:
        with suppress(Exception):  # A broken profile, or a Pillow without colour management, as on Android.
            from PIL import ImageCms

            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if not any(name in ImageCms.getProfileDescription(source) for name in ("sRGB", "P3")):
                target = ImageCms.createProfile("sRGB")
                return ImageCms.profileToProfile(image, source, target, outputMode="RGB") or image
    return image if image.mode == "RGB" else image.convert("RGB")
