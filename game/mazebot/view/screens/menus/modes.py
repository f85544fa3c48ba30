"""The game's modes: the form that each shows first, and the screen that it then opens."""

from pathlib import Path

from mazebot.algorithms.registry import (
    DEFAULT_ALGORITHM,
    FOR_ROBOTS,
    ByCells,
    ByMap,
    ByVelocity,
    Planner,
)
from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.maze.cells.tower import is_of_pixels
from mazebot.maze.floor.layout import SHAPES
from mazebot.maze.generate.carving import GENERATORS
from mazebot.maze.generate.recipe import BLANK
from mazebot.play.algorithms import GAME_ALGORITHMS, algorithms_except, title_of
from mazebot.play.drive_options import DriveOptions, Sight
from mazebot.play.editor.draft import LARGEST, Draft
from mazebot.play.free_play.game import RIVAL_PACE, Rules
from mazebot.play.runner import Fog
from mazebot.robot.profiles import ROBOTS
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screen import Caption, Screen
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.editor.editor import Editor
from mazebot.view.screens.free_play.drive_game import DriveGame
from mazebot.view.screens.free_play.walk import WalkScreen
from mazebot.view.screens.menus.form import Choice, FormRow, Number
from mazebot.view.screens.menus.setup import Mode, Setup

_NOBODY = "nobody"
_LARGEST, _LARGEST_DRIVEN = 300, 24  # cells a side; more take too long to preview, or to drive
_FOGS = {"none": "None", "lifts": "Lifts as you go", "closes": "Closes behind you"}
_WITH_HINTS = algorithms_except(ByCells, ByMap)


def _among(label: str, names: list[str]) -> Choice:
    """Return a choice that starts at the player's own algorithm, if that is among the names."""
    default = next(filter(is_user_algorithm, reversed(names)), DEFAULT_ALGORITHM)
    return Choice(label, names, default, title_of)


def _on_foot() -> list[FormRow]:
    return [
        Choice("Fog", list(_FOGS), "lifts", _FOGS.__getitem__),
        Choice("Tools", _WITH_HINTS, DEFAULT_ALGORITHM, title_of),
    ]


def _racing() -> list[FormRow]:
    """Return the rows for a race. The rival cannot be a planner, as the fog hides the map."""
    rival = _among("Rival", algorithms_except(Planner, ByVelocity))
    return [*_on_foot(), rival, Number("Its pace", 1, 20, RIVAL_PACE, unit=" a second")]


def _watching() -> list[FormRow]:
    return [
        _among("Algorithm", algorithms_except(ByVelocity)),
        Choice("Beside", [_NOBODY, *algorithms_except(ByVelocity)], "wave", title_of),
    ]


def _driving() -> list[FormRow]:
    return [
        Choice("Walls", list(SHAPES), "crooked"),
        Choice("View", [sight.value for sight in Sight], Sight.TRUTH.value),
        Choice("Robot", list(ROBOTS), "burger"),
        _among("Solver", [*FOR_ROBOTS, *filter(is_user_algorithm, GAME_ALGORITHMS)]),
    ]


def _fog(form: Setup) -> Fog:
    """The lantern reaches a few cells, which in a maze of pixels is not across a corridor."""
    return Fog.NONE if is_of_pixels(form.maze) else Fog(form["Fog"])


def _play(form: Setup) -> Screen:
    rules = Rules(form.maze, form["Tools"], _fog(form), form["Seed"])
    return WalkScreen(form.app, rules, Caption("Free play"))


def _race(form: Setup) -> Screen:
    rivalry = form["Rival"], form["Its pace"]
    rules = Rules(form.maze, form["Tools"], _fog(form), form["Seed"], *rivalry)
    return WalkScreen(form.app, rules, Caption("Race"))


def _watch(form: Setup) -> Screen:
    algorithms = [
        algorithm for algorithm in (form["Algorithm"], form["Beside"]) if algorithm != _NOBODY
    ]
    return Watch(form.app, [(form.maze, algorithm) for algorithm in algorithms], form["Seed"])


def _drive(form: Setup) -> Screen:
    has_own_walls = getattr(form.maze, "plan", None) is not None
    shape = RunSettings.shape if has_own_walls else form["Walls"]
    settings = RunSettings(form.maze, form["Solver"], form["Robot"], seed=form["Seed"], shape=shape)
    return DriveGame(form.app, DriveOptions(settings, Sight(form["View"])), Caption("Drive"))


def _edit(form: Setup) -> Screen:
    """Open the editor. Saving replaces only a maze that the editor made, and no other file."""
    path = Path(form["Maze"])
    return Editor(form.app, Draft(form.maze, path if path in form.app.saves.own_mazes() else None))


def _is_foggy(form: Setup) -> bool:
    return Fog(form["Fog"]) is not Fog.NONE


def _is_blind(form: Setup) -> bool:
    return Sight(form["View"]) is not Sight.TRUTH


FREE_PLAY = Mode(
    "Free play", "Any maze, at your own pace", _on_foot, _play, (15, 11), _LARGEST, _is_foggy
)
MODES = [
    FREE_PLAY,
    Mode("Race", "Against a solver, in the same fog", _racing, _race, (11, 9), _LARGEST, _is_foggy),
    Mode("Watch", "Algorithms at work, side by side", _watching, _watch, (13, 13), _LARGEST),
    Mode(
        "Drive", "Take the TurtleBot's wheel", _driving, _drive, (5, 5), _LARGEST_DRIVEN, _is_blind
    ),
    Mode(
        "Editor",
        "Draw a maze of your own",
        list,
        _edit,
        (9, 7),
        LARGEST,
        sources=(BLANK, *GENERATORS),
    ),
]
