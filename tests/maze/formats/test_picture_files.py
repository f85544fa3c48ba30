"""Turning files into pixels: SVG, PDF, TIFF and large photographs."""

import base64
import sys

import numpy as np
import pytest
from PIL import Image

from mazebot import BadInputError, load, solve
from mazebot.maze.files import parse
from mazebot.maze.formats.images import read_pixels
from mazebot.maze.formats.picture import render
from mazebot.maze.writing import save

MAZE = parse("╷ ╶───┬─┐\n├───┐ ╵ │\n│ ╶─┴─╴ │\n└─────╴ ╵\n")
PICTURE = Image.fromarray(render(MAZE))


@pytest.fixture
def read_svg(tmp_path):
    pytest.importorskip("resvg_py")

    def read(content, size='width="90" height="70"'):
        text = (
            f'<?xml version="1.0"?>\n<svg {size} xmlns="http://www.w3.org/2000/svg">{content}</svg>'
        )
        (tmp_path / "maze.svg").write_text(text)
        return load(tmp_path / "maze.svg")

    return read


def lines(across='stroke-width="2"', down='stroke-width="2"'):
    """MAZE as SVG paths on no background, with those attributes for its two kinds of wall."""
    paths = []
    for walls, step, style in ((MAZE.horizontal, "h20", across), (MAZE.vertical, "v20", down)):
        moves = "".join(f"M{x},{y}{step}" for y, x in np.argwhere(walls) * 20 + 5)
        paths.append(f'<path d="{moves}" stroke="#000" stroke-linecap="square" {style}/>')
    return "".join(paths)


def is_the_maze(maze):
    across = np.array_equal(maze.horizontal, MAZE.horizontal)
    return across and np.array_equal(maze.vertical, MAZE.vertical)


@pytest.mark.parametrize("size", ['width="90" height="70"', 'viewBox="0 0 90 70" width="9cm"'])
def test_an_svg_is_read_on_white(read_svg, size):
    maze = read_svg(lines(), size)
    assert is_the_maze(maze)
    assert solve(maze, "wave").length == 5


@pytest.mark.parametrize("thin", ['stroke-width="0.002"', 'style="stroke-width: .002px"'])
def test_hairlines_are_walls(read_svg, thin):
    assert is_the_maze(read_svg(lines(thin, thin)))


def test_an_svg_shows_a_picture_inside_it_but_reads_no_other_file(read_svg, tmp_path):
    PICTURE.save(tmp_path / "other.png")
    image = '<image width="90" height="70" href="{}"/>'
    data = base64.b64encode((tmp_path / "other.png").read_bytes()).decode()
    assert is_the_maze(read_svg(image.format(f"data:image/png;base64,{data}")))
    with pytest.raises(BadInputError, match="blank; a picture that it links to is left out"):
        read_svg(image.format(tmp_path / "other.png"))


def test_a_damaged_svg_is_refused(read_svg):
    with pytest.raises(BadInputError, match="the SVG is cut off or damaged"):
        read_svg("<g>")


def test_the_first_page_of_a_pdf_is_read_and_named_if_there_are_more(tmp_path):
    pytest.importorskip("pypdfium2")
    path = tmp_path / "maze.pdf"
    blank = Image.new("RGB", (50, 50), "white")
    PICTURE.save(path)
    assert solve(load(path), "wave").length == 5
    assert "page" not in load(path).assumed
    PICTURE.save(path, save_all=True, append_images=[blank])
    assert load(path).assumed["page"] == "only page 1 of its 2 is read"
    blank.save(path, save_all=True, append_images=[PICTURE])
    with pytest.raises(BadInputError, match="blank; only page 1 of its 2 is read"):
        load(path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(BadInputError, match="the PDF is damaged"):
        load(path)


@pytest.mark.parametrize(
    ("content", "module", "package"),
    [("<svg></svg>", "resvg_py", "resvg-py"), ("%PDF-1.4", "pypdfium2", "pypdfium2")],
)
def test_a_missing_library_is_named(tmp_path, monkeypatch, content, module, package):
    monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / "maze").write_text(content)
    with pytest.raises(BadInputError, match=f"pip install {package}"):
        load(tmp_path / "maze")


def test_a_tiff_is_written_and_read(tmp_path):
    save(MAZE, tmp_path / "maze.tif")
    assert is_the_maze(load((tmp_path / "maze.tif").rename(tmp_path / "scan")))


def test_a_photograph_of_50_megapixels_is_turned_upright(tmp_path):
    photograph = Image.new("RGB", (8192, 6144), "white")
    photograph.paste("black", (0, 0, 64, 64))
    exif = Image.Exif()
    exif[0x0112] = 6  # the orientation: turn it clockwise
    photograph.save(tmp_path / "maze.jpg", exif=exif)
    pixels = read_pixels(tmp_path / "maze.jpg")
    assert (pixels.shape, pixels[0, 0, 0], pixels[0, -1, 0]) == ((8192, 6144, 3), 255, 0)
