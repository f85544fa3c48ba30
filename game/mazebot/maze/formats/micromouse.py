"""The micromouse text format: posts, `---` and `|` for walls, S for the start and G for goals."""

import re
from dataclasses import replace

import numpy as np

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Mask
from mazebot.maze.cells.default_ends import for_drawn_walls
from mazebot.maze.cells.grid import Maze, cells_of
from mazebot.maze.cells.tower import Tower
from mazebot.maze.formats import header
from mazebot.maze.formats.drawings import Letters, TextDrawing, assemble, split_levels, write_levels
from mazebot.maze.formats.marks import GOAL, START, Mark, require_few
from mazebot.maze.formats.text_lines import Line, maze_rows
from mazebot.maze.limits import MAX_SIDE, require_within_limit

MUD = "~"
MUD_COST = 5  # moves, to enter a cell of mud

_POST = r"[^\s\-]"
# What may stand between two posts, by the pitch: the number of characters from post to post.
_NAMES = {4: "'---' or three spaces", 3: "'--' or two spaces", 2: "'-' or a space"}


def _side(pitch: int) -> str:
    return rf"(?:-{{{pitch - 1}}}| {{{pitch - 1}}})"


def _marked_side(pitch: int) -> str:
    """A side, or a gap with one mark in it, such as the S in an entrance."""
    marked = (rf" {{{before}}}[^\s|-] {{{pitch - 2 - before}}}" for before in range(pitch - 1))
    return f"(?:{_side(pitch)}|{'|'.join(marked)})"


def pitch_in(text: str) -> int | None:
    """Return the number of characters from post to post, or None if there is no row of posts."""
    beginnings = {
        4: rf"{_POST}(   {_POST})*---{_POST}([- \n]|$)|([A-Za-z+*])(   \3)+ *$",
        3: rf"({_POST})(  \1)*--\1",
        2: r"\+( \+)*-\+",
    }
    if not re.search("[-|]", text) and re.search(r"([A-Za-z+*]) ?\1 ?\1", text):
        return None  # those are blocks, though some row of them may look like bare posts
    if not re.search(r"\||[+o]--", text):
        return None  # so are those, with dashes for their floor
    for pitch, beginning in beginnings.items():
        if re.search(rf"^[ \t]*(?:{beginning})", text, re.MULTILINE):
            return pitch
    return None


def parse(text: str) -> Maze | Tower:
    levels = split_levels(text)
    pitch = pitch_in(text) or 4
    drawn = [_maze_lines(lines, pitch) for lines in levels]
    maze = assemble(levels, [_read(lines, pitch) for lines in drawn], for_drawn_walls)
    return header.with_ends_beside(levels[0], drawn[0], maze)


def _rows_of_posts(pitch: int) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the pattern of a plain row of posts, and of one that may have marks in its gaps."""
    posts = re.compile(rf"{_POST}(?:{_side(pitch)}{_POST})+")
    return posts, re.compile(rf"({_POST})(?:{_marked_side(pitch)}\1)+")


def _read(lines: list[Line], pitch: int) -> TextDrawing:
    posts, marked_posts = _rows_of_posts(pitch)
    width = len(lines[0].text) // pitch
    require_within_limit(max(width, len(lines) // 2), MAX_SIDE)
    for line in lines[::2]:
        if not (posts.fullmatch(line.text) or marked_posts.fullmatch(line.text)):
            raise line.error(f"expected a row of posts with {_NAMES[pitch]} between them")
        if len(line.text) // pitch != width:
            raise line.error(f"{len(line.text) // pitch} cells wide, but the top wall has {width}")
    if len(lines) < 3 or len(lines) % 2 == 0:
        raise lines[-1].error("the maze is cut off before its bottom wall")
    marks = []
    for number, line in enumerate(lines):
        row = min(number // 2, len(lines) // 2 - 1)
        marks += _marks_in(line, row, width, pitch, is_posts=number % 2 == 0)
        require_few(marks)
    horizontal = [_wall_mask("-", line.text[1::pitch], width) for line in lines[::2]]
    vertical = [_wall_mask("|", line.text[::pitch], width + 1) for line in lines[1::2]]
    maze = Maze(np.array(horizontal), np.array(vertical), (0, 0))
    if any(MUD in line.text for line in lines[1::2]):
        cells = [
            [line.text[n * pitch : (n + 1) * pitch] for n in range(width)] for line in lines[1::2]
        ]
        maze = replace(maze, costs=np.where(np.char.count(cells, MUD), float(MUD_COST), 1.0))
    return TextDrawing(maze, marks)


def _wall_mask(wall: str, text: str, length: int) -> Mask:
    return np.frombuffer(text.ljust(length).encode("ascii", "replace"), np.uint8) == ord(wall)


def _maze_lines(every_line: list[Line], pitch: int) -> list[Line]:
    """Return only the lines of the maze, without any title, caption, indent or empty lines."""
    posts, marked_posts = _rows_of_posts(pitch)
    lines = [Line(number, text.expandtabs().rstrip()) for number, text in every_line]
    # This matches a damaged row too, which must be reported and not skipped as a title.
    drawn = re.compile(rf"\s*(\||{_POST}--?( |{_POST}-)|({_POST}){_side(pitch)}\3)")

    def is_row(text: str) -> bool:
        has_walls = "-" in text and any(
            row.fullmatch(text.strip()) for row in (posts, marked_posts)
        )
        return bool(has_walls or drawn.match(text))

    lines = lines[maze_rows([is_row(line.text) for line in lines])]
    if not lines:
        raise BadInputError("not a micromouse maze: no row of posts such as o---o---o")
    indent = len(lines[0].text) - len(lines[0].text.lstrip())
    kept: list[Line] = []
    for line in lines:
        if line.text[:indent].strip():
            raise line.error("this line begins to the left of the maze's top wall")
        text = line.text[indent:]
        # Between two rows of posts, an empty line is a row of cells without any wall.
        is_posts = posts.fullmatch(text) and text.strip("| ")
        if len(kept) % 2 and line.number > kept[-1].number + 1 and is_posts:
            kept.append(Line(line.number - 1, ""))
        if text:
            kept.append(Line(line.number, text))
    return kept


def _marks_in(line: Line, row: int, width: int, pitch: int, *, is_posts: bool) -> list[Mark]:
    """Return a line's marks. One in a gap belongs to the cell after the gap, if there is one."""
    if len(line.text) > width * pitch + 1:
        raise line.error(f"wider than the top wall, which has {width} cells")
    walls = line.text[::pitch]
    plain = len(walls) + line.text.count("-") if is_posts else walls.count("|")
    if plain + line.text.count(" ") == len(line.text):
        return []
    marks = []
    for position, character in enumerate(line.text):
        is_on_grid = position % pitch == 0
        if character == " " or (is_posts and (is_on_grid or character == "-")):
            continue
        if character == ("|" if is_on_grid else MUD) and not is_posts:
            continue
        if character in ("|", "-", MUD):
            raise line.error(f"found {character!r} in column {position + 1}, out of its place")
        marks.append(Mark(character, (min(position // pitch, width - 1), row), line))
    ends = [mark.cell for mark in marks if mark.character.upper() in (START, GOAL)]
    if len(set(ends)) < len(ends):
        raise line.error("two letters in one cell")
    return marks


def render(maze: Maze | Tower, post: str = "o") -> str:
    return write_levels(maze, lambda level, letters: draw(level, letters, post))


def draw(maze: Maze, letters: Letters, post: str = "o") -> str:
    page = np.full((2 * maze.height + 1, 4 * maze.width + 2), " ")
    page[::2, ::4] = post
    page[:, -1] = "\n"
    for dash in (1, 2, 3):
        page[::2, dash:-1:4][maze.horizontal] = "-"
    page[1::2, ::4][maze.vertical] = "|"
    mud = [] if maze.costs is None else cells_of(maze.costs > 1)
    texts = letters | {cell: letters.get(cell, "") + MUD for cell in mud}
    for (column, row), text in texts.items():
        page[2 * row + 1, 4 * column + 1 : 4 * column + 4] = list(text.center(3))
    return str(page.ravel().view(f"U{page.size}")[0])
