"""The note in a simulated run's bag, which holds the options that repeat the run.

It is the command `mazebot run ...`. A maze that was given as a Python object does not fit in a
command, so then it is the text `RunSettings(maze=Maze(...), ...)`. Releases up to 0.6 wrote that
second form for every call of `mazebot.run`. A note is only ever parsed: nothing in it is run.
"""

import ast
import math
import os
import shlex
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from mazebot.briefing.run_options import FILE_OPTIONS
from mazebot.config.options import as_arguments
from mazebot.core.finish import Bounds
from mazebot.core.geometry import Pose
from mazebot.maze.cells.grid import Maze
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.walls import Walls
from mazebot.system.shell import command_of
from mazebot.system.text_files import FilePath

BACKENDS = ("sim", "ros", "gazebo")

_LARGEST_ARRAY = 250_000  # cells; NumPy shortens a larger one, and that run cannot be repeated


class RunOptions(NamedTuple):
    """The options of a simulated run, in the form that a note can hold."""

    texts: dict[str, str]  # as on the command line, by name
    backend: str = "sim"
    maze: Any = None  # only if it is an object, and so is not among the texts

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "RunOptions":
        """Take the options as `mazebot.run` does."""
        given = dict(values)
        is_object = not isinstance(given.get("maze"), str | os.PathLike | None)
        maze = given.pop("maze") if is_object else None
        texts = {name: _as_text(value) for name, value in given.items()}
        return cls({name: text for name, text in texts.items() if text}, maze=maze)

    @property
    def missing_files(self) -> list[str]:
        files = [self.texts.get(name, "") for name in FILE_OPTIONS]
        return [file for file in files if Path(file).suffix and not os.path.isfile(file)]


def write_note(options: RunOptions, bag: FilePath) -> str:
    texts = dict(options.texts)
    for name in FILE_OPTIONS:
        if os.path.isfile(texts.get(name, "")):
            texts[name] = _path_to_keep(texts[name], bag)
    maze = options.maze
    if maze is None:
        return command_of(["mazebot", "run", *as_arguments(texts), f"--backend={options.backend}"])
    if isinstance(maze, Maze):
        maze = replace(maze, picture=None)
    with np.printoptions(threshold=_LARGEST_ARRAY, floatmode="unique", linewidth=10**6):
        fields = [f"{name}={value!r}" for name, value in {"maze": maze, **texts}.items()]
    return f"RunSettings({', '.join(fields)})"


def read_note(note: str, bag: FilePath) -> RunOptions | None:
    """Return the options in a bag's note, or None if it does not hold those of a simulated run."""
    try:
        options = _from_command(note) if note.startswith("mazebot ") else _from_python(note)
    except (ValueError, TypeError, SyntaxError, LookupError, AttributeError, RecursionError):
        return None
    for name in FILE_OPTIONS:
        if name in options.texts:
            options.texts[name] = _found_near(bag, options.texts[name])
    return options


def _as_text(value: Any) -> str:
    if isinstance(value, tuple | list | np.ndarray):
        return ",".join(str(float(part)) for part in value)
    if value is None or value == math.inf:
        return ""
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def _path_to_keep(file: str, bag: FilePath) -> str:
    """A path stays relative if the file and the bag can be moved together, as in a project."""
    path = Path(os.path.abspath(file))
    here = Path.cwd()
    if path.suffix and path.is_relative_to(here) and Path(bag).is_relative_to(here):
        return path.relative_to(here).as_posix()
    return str(path)


def _found_near(bag: FilePath, file: str) -> str:
    """A relative path begins in the folder where the run was made, which usually holds the bag."""
    folders = Path(os.path.abspath(os.path.expanduser(bag))).parents
    is_here = Path.cwd() in folders and os.path.isfile(file)
    if is_here or not Path(file).suffix:
        return file
    return next((str(folder / file) for folder in folders if os.path.isfile(folder / file)), file)


def _from_command(note: str) -> RunOptions:
    _, command, *words = shlex.split(note)
    texts = {}
    for word in words:
        if word.startswith("--"):
            flag, _, text = word.removeprefix("--").partition("=")
            texts[flag.replace("-", "_")] = text
        else:
            texts["maze"] = word
    backend = texts.pop("backend")
    if command != "run" or backend not in BACKENDS:
        raise ValueError("this is not the command of a simulated run")
    return RunOptions(texts, backend)


def _from_python(note: str) -> RunOptions:
    options = _value_of(ast.parse(note, mode="eval").body)
    if not isinstance(options, RunOptions):
        raise TypeError("these are not the options of a run")
    return options


def _settings(**values: Any) -> RunOptions:
    return RunOptions.of(values)


def _maze(plan: FloorPlan | None = None, **fields: Any) -> Maze:
    """Up to release 0.6, a maze's `floor_plan` was called `plan`."""
    return Maze(**{"floor_plan": plan, **fields})


def _floor_plan(unmapped_floor: Any = None, **fields: Any) -> FloorPlan:
    """Up to release 0.6, a map's grey could be floor, and a field said where."""
    return FloorPlan(**fields)


def _array(cells: list[Any], dtype: type | None = None) -> Any:
    return np.array(cells, dtype)


# All that a note may name. Anything else makes it unreadable.
_NAMES: dict[str, Callable[..., Any] | float] = {
    "RunSettings": _settings,
    "Settings": _settings,
    "Maze": _maze,
    "FloorPlan": _floor_plan,
    "Walls": Walls,
    "Pose": Pose,
    "Bounds": Bounds,
    "PosixPath": str,
    "WindowsPath": str,
    "frozenset": frozenset,
    "array": _array,
    "inf": math.inf,
    **dict.fromkeys(("float32", "float64", "np.float32", "np.float64"), float),
    **dict.fromkeys(("uint8", "int8", "int32", "int64", "np.int32", "np.int64"), int),
    "np.complex128": complex,
}


def _value_of(node: ast.expr) -> Any:
    """Work out a Python expression that has only literals and the calls in `_NAMES`."""
    match node:
        case ast.Name() | ast.Attribute():
            return _NAMES[ast.unparse(node)]
        case ast.Call(function, arguments, keywords):
            named = {str(keyword.arg): _value_of(keyword.value) for keyword in keywords}
            return _value_of(function)(*map(_value_of, arguments), **named)
        case ast.List(items):
            return list(map(_value_of, items))
        case ast.Tuple(items):
            return tuple(map(_value_of, items))
        case ast.Set(items):
            return set(map(_value_of, items))
        case ast.Constant(value) if value is Ellipsis:
            raise ValueError("NumPy has shortened an array")
    return ast.literal_eval(node)
