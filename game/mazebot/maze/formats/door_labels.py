"""Words that stand beside the doors of a block text's side walls, as in `START-->` and `<--END`."""

import re

from mazebot.maze.formats.marks import GOAL, START

ENDS = {START: "start|entrance|entry|in", GOAL: "end|exit|finish|goal|out"}
_ARROW = r"[-=<>←→ ]{0,80}"


def with_labels_as_marks(text: str, walls: str) -> str:
    """Move each such word into its door, as an S or a G."""
    lines = [line.rstrip("\r") for line in text.split("\n")]
    wall_rows = re.compile(rf"( *)([{re.escape(walls)}]{{5,}}) *")
    whole = next(filter(None, map(wall_rows.fullmatch, lines[:9] + lines[-9:])), None)
    if whole is None:
        return text
    left, right = whole.span(2)
    for mark, words in ENDS.items():
        label = re.compile(rf"{_ARROW}\b({words})\b{_ARROW}", re.IGNORECASE)
        for number, line in enumerate(lines):
            if label.fullmatch(line[right:]) and line[right - 1] in " .":
                lines[number] = line[: right - 1] + mark
            if label.fullmatch(line[:left]) and line[left : left + 1] in (" ", "."):
                lines[number] = " " * left + mark + lines[number][left + 1 :]
    return "\n".join(lines)
