"""Read and encode image files, for pictures of mazes and for ROS maps."""

import io
import math
import re
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazebot.core.errors import BadInputError
from mazebot.system.text_files import FilePath, note_input

if TYPE_CHECKING:
    from PIL.Image import Image as PillowImage

Pixels = NDArray[np.uint8]

MAX_PIXELS = 65_000_000  # a phone's "50 megapixels" are up to 50.4 million, and its 64 are 64.2
KINDS = {
    ".png": "PNG",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".bmp": "BMP",
    ".gif": "GIF",
    ".pgm": "PPM",
    ".webp": "WEBP",
    ".tif": "TIFF",
    ".tiff": "TIFF",
}
_SIGNATURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|P[2-6]\s+[#\d]|II\*\0|MM\0\*",
    re.DOTALL,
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
    return on_white(image)


def on_white(image: "PillowImage") -> Pixels:
    """Return an image's pixels as they look on white paper."""
    from PIL import Image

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
    kind = KINDS[suffix]
    options: dict[str, Any] = {"quality": 95, "subsampling": 0}
    if kind == "TIFF":
        options = {"compression": "tiff_lzw"}
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()
