"""Opens a photo: size checked before decoding, turned upright, as 8-bit colour."""

import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, ImageOps, UnidentifiedImageError

from feltwatch_engine.errors import InputError
from feltwatch_vision.types import Picture

MOST_PIXELS = 120_000_000  # in a photo: above a phone's 108 megapixels
LARGEST_FILE = 100_000_000  # bytes of an upload, well above what a phone saves
_LONGEST_SIDE = 4096  # pixels; larger photos are shrunk to this, which bounds the detector's memory
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF")  # Pillow would hand some others to outside programs
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".bmp", ".tif", ".tiff")
register_heif_opener()


def _to_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16 bits, not scale them
        image = Image.fromarray((np.asarray(image) // 257).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "grey"), image.convert("RGBA"))
    return image.convert("RGB")


def is_still(path: Path) -> bool:
    """Whether a file is a photo: by what it holds, or failing that by its name.

    Raw Motion JPEG only begins like one.
    """
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS):
            return path.suffix.lower() not in (".mjpg", ".mjpeg")
    except Image.DecompressionBombError:
        return True
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError):
        return path.suffix.lower() in _SUFFIXES


def read_still(file: Path | BinaryIO, name: str) -> Picture:
    too_large = InputError(f"{name}: larger than the limit of {MOST_PIXELS // 1_000_000} megapixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            upright = _to_rgb(ImageOps.exif_transpose(image))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(f"{name}: empty, or not a picture that can be read (JPEG, PNG, WebP or HEIC)") from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        cause = getattr(error, "strerror", None) or f"cut short or damaged ({' '.join(str(error).split())})"
        raise InputError(f"{name}: {cause}") from None
    upright.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return np.ascontiguousarray(np.asarray(upright)[..., ::-1])


def load_still(path: Path) -> Picture:
    return read_still(path, str(path))
