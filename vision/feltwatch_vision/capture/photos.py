"""Opens a photo: size checked before decoding, turned upright, as 8-bit colour."""

import warnings
from collections.abc import Callable
from itertools import product
from math import ceil
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import open_heif, register_heif_opener

from feltwatch_engine.errors import InputError
from feltwatch_vision.types import Box, Picture

MOST_PIXELS = 120_000_000  # in a photo: above a phone's 108 megapixels
# These decoders hold several copies of the picture, which must fit in 1 GB beside the networks.
_FEWER_PIXELS = {"WEBP": 30_000_000, "TIFF": 55_000_000, "progressive JPEG": 55_000_000}
_MOST_ALONG = 65_535  # pixels a side, as in a JPEG; each row has a cost of its own
_TILE = 512  # pixels a side that are converted at once
LARGEST_FILE = 100_000_000  # bytes of an upload, well above what a phone saves
_LONGEST_SIDE = 4096  # pixels; larger photos are shrunk to this, which bounds the detector's memory
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")  # Pillow would hand some others to outside programs
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff")
register_heif_opener()


def _in_colour(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16 bits, not scale them
        image = Image.fromarray((np.asarray(image) // 257).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data and mode == "RGB":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return image.convert(mode)


def is_photo(path: Path) -> bool:
    """Whether a file is a photo, by its content or else by its name. Raw Motion JPEG is a video that starts as one."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS):
            return path.suffix.lower() not in (".mjpg", ".mjpeg")
    except Image.DecompressionBombError:
        return True
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        return path.suffix.lower() in _SUFFIXES


def _shrunk(size: tuple[int, int], crop: Callable[[Box], Image.Image], mode: str) -> Image.Image:
    """A picture in colour and smaller by a whole factor. It goes a tile at a time, so that no full copy is made."""
    (width, height), factor = size, max(1, max(size) // _LONGEST_SIDE)
    shrunk, step = Image.new(mode, (ceil(width / factor), ceil(height / factor))), _TILE * factor
    for top, left in product(range(0, height, step), range(0, width, step)):
        tile = crop((left, top, min(left + step, width), min(top + step, height)))
        shrunk.paste(_in_colour(tile, mode).reduce(factor), (left // factor, top // factor))
    return shrunk


def _decoded(image: Image.Image, file: Path | BinaryIO, mode: str) -> Image.Image:
    """The picture, shrunk but not yet rotated as its EXIF data asks."""
    if image.format == "HEIF":  # Pillow would copy what the decoder holds, and the decoder turns it
        heif = open_heif(file)
        pixels = np.asarray(heif)  # its rows are padded, and it lives only as long as `heif`
        return _shrunk(heif.size, lambda box: Image.fromarray(pixels[box[1] : box[3], box[0] : box[2]]), mode)
    scale = min(1, _LONGEST_SIDE / max(image.size))
    image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))  # a JPEG can be decoded small
    image.load()
    shrunk = _shrunk(image.size, image.crop, mode)
    shrunk.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return shrunk


def _check_size(image: Image.Image, name: str) -> None:
    kind = "progressive JPEG" if image.info.get("progressive") else image.format or ""
    if image.width * image.height > (most := _FEWER_PIXELS.get(kind, MOST_PIXELS)):
        raise InputError(f"{name}: larger than the limit of {most // 10**6} megapixels for {kind}")
    if max(image.size) > _MOST_ALONG:
        raise InputError(f"{name}: longer than the limit of {_MOST_ALONG:,} pixels")


def decode_photo(file: Path | BinaryIO, name: str, keeps_alpha: bool = False) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            _check_size(image, name)
            picture = _decoded(image, file, "RGBA" if keeps_alpha else "RGB")
        del image  # and with it the full-size pixels
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"{name}: larger than the limit of {MOST_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise InputError(f"{name}: empty, or not a picture that can be read (JPEG, PNG, WebP or HEIC)") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"cut short or damaged ({' '.join(str(error).split())})"
        raise InputError(f"{name}: {cause}") from None
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    upright = np.asarray(ImageOps.exif_transpose(picture))
    return cv2.cvtColor(upright, cv2.COLOR_RGBA2BGRA if keeps_alpha else cv2.COLOR_RGB2BGR)


def load_photo(path: Path) -> Picture:
    return decode_photo(path, str(path))
