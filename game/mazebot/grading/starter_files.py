"""The files that a student or a teacher starts from, each with the command that tries it."""

from pathlib import Path
from typing import NamedTuple


class Starter(NamedTuple):
    """What a starter file is for, and the command that runs it."""

    meaning: str
    command: str  # `{file}` stands for its name, and `{program}` for the command that starts it
    suffix: str = ".py"


STARTERS = {
    "choose": Starter("choose a way at each place", "mazebot watch plain --algorithm {file}"),
    "plan": Starter("plan a route on a known map", "mazebot watch decoy --algorithm {file}"),
    "drive": Starter("steer by the lidar", "mazebot run plain --algorithm {file}"),
    "node": Starter("a ROS 2 node that steers", "mazebot run plain --node {program}"),
    "mouse": Starter("a mouse for mms", "mazebot watch contest-16x16-30-1 --mouse {program}"),
    "assignment": Starter("tasks for a class", "mazebot bench {file} --algorithm pledge", ".yaml"),
}


def text_of(kind: str) -> str:
    file = Path(__file__).with_name("starters") / f"{kind}{STARTERS[kind].suffix}"
    return file.read_text(encoding="utf-8")
