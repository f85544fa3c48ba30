"""The campaign's chapters, each a row of levels, workshop puzzles and traps."""

from functools import cache
from typing import NamedTuple

from mazebot.play.campaign.level import Level, levels
from mazebot.play.campaign.traps import Trap, traps
from mazebot.play.workshop.puzzles import Puzzle, puzzles

Stop = Level | Puzzle | Trap

# The title and the look of the chapter that begins with each level.
_CHAPTERS = {
    "mouse": ("The hedges", "hedges"),
    "right-hand": ("The cellars", "bricks"),
    "island": ("The islands", "islands"),
    "centre": ("The crypt", "crypt"),
    "dead-ends": ("The map room", "maps"),
    "robot": ("The lab", "lab"),
}
# The puzzles and traps that follow each level.
_AFTER_LEVEL = {
    "mouse": "workshop/first-step workshop/bend workshop/winding",
    "right-hand": "workshop/right-hand",
    "left-hand": "workshop/three-cards workshop/two-cards trap/long-way trap/island",
    "island": "workshop/compass trap/g",
    "g-trap": "workshop/pledge trap/pledge",
    "centre": "workshop/chalk workshop/tremaux",
    "halls": "trap/string",
    "tower": "trap/micromouse",
    "lidar": "workshop/robot",
}


class Chapter(NamedTuple):
    """A part of the journey. `look` names its colours."""

    title: str
    look: str
    stops: list[Stop]


@cache
def chapters() -> list[Chapter]:
    others: list[Stop] = [*puzzles(), *traps()]
    named = {stop.name: stop for stop in others}
    made = list[Chapter]()
    for level in levels():
        if level.name in _CHAPTERS or not made:
            title, look = _CHAPTERS.get(level.name, _CHAPTERS["mouse"])
            made.append(Chapter(title, look, []))
        made[-1].stops.append(level)
        for name in _AFTER_LEVEL.get(level.name, "").split():
            made[-1].stops.append(named[name])
    return made


def stops() -> list[Stop]:
    return [stop for chapter in chapters() for stop in chapter.stops]


def chapter_of(stop: Stop) -> Chapter:
    return next(one for one in chapters() if any(other is stop for other in one.stops))
