"""Render an SVG drawing or a PDF page as pixels.

Their libraries are imported late, because apt has neither and a ROS install may lack them.
"""

import io
import re
from contextlib import closing
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.maze.formats.images import Pixels, on_white

_SVG_SIDES = (1500, 4000)  # pixels: the least and the most for the longer side
_PDF_SIDE = 3000  # pixels
_THINNEST = 3  # pixels; a thinner line would be grey, or lost at the edge of the picture
_SVG = re.compile(
    rb"(\xef\xbb\xbf)?\s*(<\?[^>]*>\s*|<!--((?!-->).)*-->\s*|<!DOCTYPE[^>[]*(\[[^]]*\]\s*)?>\s*)*"
    rb"<(\w+:)?svg[\s>]",
    re.DOTALL,
)
_NAMESPACE = "http://www.w3.org/2000/svg"
_EMBEDDED = re.compile(r"\s*data:image/(png|jpe?g|gif|webp);base64,")
_STROKE_WIDTH = re.compile(r"""(stroke-width\s*(?::\s*|="))(\d*\.?\d+)(?=(?:px)?\s*[;"}])""")


class Rendering(NamedTuple):
    """The pixels of a drawing, and a note for the user on each part that was left out."""

    pixels: Pixels
    notes: dict[str, str]


def is_svg(head: bytes) -> bool:
    return bool(_SVG.match(head))


def is_pdf(head: bytes) -> bool:
    return head.lstrip().startswith(b"%PDF-")


def render_svg(text: str) -> Rendering:
    """Render the shapes of an SVG. Its text is left out, and no other file is read."""
    from PIL import Image

    try:
        import resvg_py
    except ImportError:
        raise _missing("an SVG", "resvg-py") from None
    try:
        root = ElementTree.fromstring(text.lstrip())
    except ElementTree.ParseError as error:
        raise BadInputError(f"the SVG is cut off or damaged ({error})") from None
    notes = {"links": "a picture that it links to is left out"} if _remove_links(root) else {}
    if root.find(".//{*}text") is not None:
        notes["text"] = "its text is left out, and with it any letter that marks an end"
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)  # one that is cut out of a web page has none
    drawing, side = _with_visible_lines(ElementTree.tostring(root, "unicode"), _extent_of(root))
    try:
        png = resvg_py.svg_to_bytes(
            drawing, width=side, height=side, dpi=96, skip_system_fonts=True
        )
    except ValueError as error:
        raise BadInputError(f"the SVG cannot be drawn ({error})") from None
    return Rendering(on_white(Image.open(io.BytesIO(png))), notes)


def _remove_links(root: ElementTree.Element) -> bool:
    """Remove every link that leads out of the drawing. Return whether one was to a picture."""
    was_picture = False
    for element in root.iter():
        is_picture = element.tag.rpartition("}")[2] in ("image", "feImage")
        for name, target in list(element.items()):
            is_inside = _EMBEDDED.match(target) if is_picture else target.startswith("#")
            if name.rpartition("}")[2] == "href" and not is_inside:
                del element.attrib[name]
                was_picture |= is_picture
    return was_picture


def _extent_of(root: ElementTree.Element) -> float:
    """Return the drawing's longer side in its own units, or 0 if it does not say."""
    size = root.get("viewBox", "").replace(",", " ").split()[2:]
    sides = size or [root.get(name, "").removesuffix("px") for name in ("width", "height")]
    return max((float(side) for side in sides if re.fullmatch(r"\d*\.?\d+", side)), default=0)


def _with_visible_lines(drawing: str, extent: float) -> tuple[str, int]:
    """Return the drawing, and the pixels that its longer side needs for its thinnest line.

    A line that is too thin even at the largest size is made wider.
    """
    least, most = _SVG_SIDES
    if not extent or re.search(r"(scale|matrix)\s*\(", drawing):  # a width's unit is not known
        return drawing, most
    widths = {float(width) for _, width in _STROKE_WIDTH.findall(drawing)} - {0}
    side = int(np.clip(_THINNEST * extent / min([*widths, 1]), least, most))
    thinnest = _THINNEST * extent / side

    def widened(found: re.Match[str]) -> str:
        return f"{found[1]}{thinnest:f}" if 0 < float(found[2]) < thinnest else found[0]

    return _STROKE_WIDTH.sub(widened, drawing), side


def render_pdf(path: str) -> Rendering:
    """Render the first page of a PDF. PDFium draws every line at least a pixel wide."""
    try:
        import pypdfium2
    except ImportError:
        raise _missing("a PDF", "pypdfium2") from None
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            pages = len(document)
            page = document[0]
            pixels = on_white(page.render(scale=_PDF_SIDE / max(page.get_size())).to_pil())
    except pypdfium2.PdfiumError as error:
        raise BadInputError(f"the PDF is damaged, or needs a password ({error})") from None
    return Rendering(pixels, {"page": f"only page 1 of its {pages} is read"} if pages > 1 else {})


def _missing(kind: str, package: str) -> BadInputError:
    return BadInputError(f"reading {kind} needs `pip install {package}`; or else save it as PNG")
