"""The campaign's chapters, read from `chapters.yaml`."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mazebot.config.yaml_file import read_yaml
from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.level import Level, level_named
from mazebot.play.campaign.maze_family import MazeFamily
from mazebot.play.campaign.puzzle import Puzzle
from mazebot.play.campaign.robot_trial import RobotTrial
from mazebot.play.campaign.trap import Trap
from mazebot.play.workshop.cards import CardProgram, program_of
from mazebot.play.workshop.program_slot import ProgramSlot

FILE = Path(__file__).with_name("chapters.yaml")

Stop = Level | Puzzle | Trap | RobotTrial


class Chapter(NamedTuple):
    """Four stops, in which the player walks, builds, breaks and drives."""

    title: str
    look: str  # names its colours
    level: Level
    puzzle: Puzzle
    trap: Trap
    trial: RobotTrial

    @property
    def stops(self) -> list[Stop]:
        return [self.level, self.puzzle, self.trap, self.trial]


@cache
def chapters() -> list[Chapter]:
    made = list[Chapter]()
    for name, fields in _contents()["chapters"].items():
        made.append(_chapter(name, fields, made[-1] if made else None))
    return made


@cache
def side_trips() -> list[Level]:
    """Return the levels that belong to no chapter, as no card does what they teach."""
    return [level_named(name) for name in _contents()["side_trips"]]


def stops() -> list[Stop]:
    return [*(stop for chapter in chapters() for stop in chapter.stops), *side_trips()]


@cache
def _contents() -> dict[str, Any]:
    return read_yaml(FILE)


def _chapter(name: str, fields: dict[str, Any], before: Chapter | None) -> Chapter:
    build = dict(fields["build"])
    hand = _hand_after(before) if before else program_of(_contents()["first_cards"])
    earlier = before.puzzle.slot if before else None
    slot = ProgramSlot(name, fields["title"], hand, earlier, program_of(build.pop("model")))
    build["shortest"] = program_of(build["shortest"])
    build["family"] = MazeFamily(**build["family"])
    puzzle = Puzzle(f"{name}/build", slot=slot, **build)

    trap = dict(fields["break"])
    trap["room"] = _maze(**trap["room"])
    trap["prize"] = program_of(trap["prize"])

    trial = dict(fields["drive"])
    trial["seed"] = trial["maze"]["seed"]
    trial["maze"] = _maze(**trial["maze"])
    return Chapter(
        fields["title"],
        fields["look"],
        level_named(fields["walk"]),
        puzzle,
        Trap(f"{name}/break", puzzle=puzzle, **trap),
        RobotTrial(f"{name}/drive", slot=slot, **trial),
    )


def _hand_after(chapter: Chapter) -> CardProgram:
    """The newest cards come first."""
    return (*chapter.trap.prize, *chapter.puzzle.slot.hand)


def _maze(seed: int, **family: Any) -> Maze:
    return MazeFamily(**family).maze(seed)
