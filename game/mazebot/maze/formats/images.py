"""Read and encode image files, for pictures of mazes and for ROS maps."""

import io
import math
import re
import warnings

import numpy as np
from numpy.typing import NDArray

from mazebot.core.errors import BadInputError
from mazebot.system.text_files import FilePath, note_input

Pixels = NDArray[np.uint8]

MAX_PIXELS = 50_000_000
KINDS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".bmp": "BMP",
    ".gif": "GIF",
    ".pgm": "PPM",
    ".webp": "WEBP",
}
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|P[25]\s+[#\d]", re.DOTALL
)


def matches(head: bytes) -> bool:
    """Whether a file begins as one of the `KINDS` does."""
    return bool(_SIGNATURE.match(head))


def read_pixels(path: FilePath, max_side: float = math.inf) -> Pixels:
    """Read an image as an array [row, column, RGB].

    A photo is turned upright, and transparent parts become white.
    """
    from PIL import Image, ImageOps, UnidentifiedImageError

    note_input(path)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", Image.DecompressionBombWarning)
            opened = Image.open(path, formats=list(KINDS.values()))
        with opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            if max(opened.size) > max_side:
                raise BadInputError(f"its image is larger than {max_side} pixels a side")
            image = ImageOps.exif_transpose(opened)
    except BadInputError:
        raise
    except Image.DecompressionBombError:
        raise BadInputError(f"{path}: it has over {MAX_PIXELS // 10**6} million pixels") from None
    except UnidentifiedImageError:
        raise BadInputError(f"{path}: it is empty, or not a PNG, JPEG or PGM picture") from None
    except (OSError, ValueError, SyntaxError) as error:
        problem = getattr(error, "strerror", None) or f"it is cut off or damaged ({error})"
        raise BadInputError(f"cannot read picture {path}: {problem}") from None
    if image.mode.startswith("I"):  # Pillow would clip 16-bit values instead of scaling them
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.mode == "RGB" and "transparency" not in image.info:
        return np.asarray(image)
    paper = Image.new("RGBA", image.size, "white")
    return np.asarray(Image.alpha_composite(paper, image.convert("RGBA")))[..., :3]


def encoded(pixels: Pixels, suffix: str) -> bytes:
    """Return the bytes of an image file, in the format that the suffix names."""
    from PIL import Image

    if suffix not in KINDS:
        raise BadInputError(f"a picture's name must end in one of {', '.join(KINDS)}")
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, KINDS[suffix], quality=95, subsampling=0)
    return file.getvalue()
