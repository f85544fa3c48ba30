"""Read and write ROS maps as Nav2's map server does: a YAML file that names an image."""

import os
import re
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np
from numpy.typing import NDArray

from mazebot.config.yaml_file import parse_fields
from mazebot.core.errors import BadInputError, look_up, require_between
from mazebot.core.finish import USUAL_GOAL_RADIUS, Bounds
from mazebot.core.geometry import Floats, Mask, Pose
from mazebot.core.opening import Opening
from mazebot.core.parsing import number, numbers, switch
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.lattice import as_lines
from mazebot.maze.floor.floor_plan import FloorPlan
from mazebot.maze.floor.plan_to_cells import as_maze
from mazebot.maze.formats.images import Pixels, encoded, read_pixels
from mazebot.maze.limits import MAX_BLOCKS
from mazebot.system.text_files import FilePath, reading, suffix_of

SUFFIXES = (".yaml", ".yml")
VERSION = 1  # of the `mazebot_` keys that are added to a map; the map server ignores them

_TRUSTS = "mazebot_trust_thresholds"
_MAX_FILE_SIZE = 100_000  # characters
# The greys that the map saver writes.
_WALL = 0
_UNKNOWN = 205
_FLOOR = 254
_DEFAULTS = {
    "origin": "0,0,0",
    "negate": "0",
    "mode": "trinary",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}


def is_map(path: FilePath) -> bool:
    return suffix_of(path) in SUFFIXES


def matches(head: bytes) -> bool:
    return all(re.search(rb"(?m)^%s: " % key, head) for key in (b"image", b"resolution"))


def image_of(path: FilePath) -> Path:
    return Path(path).with_suffix(".pgm")


def read(path: FilePath) -> Maze:
    with reading("map", path, _MAX_FILE_SIZE) as text:
        settings = _DEFAULTS | _settings(text)
        for key in ("image", "resolution"):
            if not settings.get(key):
                raise BadInputError(f"not a ROS map: {key} is missing")
        resolution = _decimal("resolution", settings)
        require_between("resolution", resolution, 0.0001, 10, "m")
        image = _image_file(settings["image"], Path(path))
        pixels = read_pixels(image, max_side=MAX_BLOCKS)
        blocked, unknown = _occupancy(pixels.mean(axis=2, dtype=np.float32) / 255, settings)
        unseen = unknown | (_never_seen(image, pixels) & ~blocked)
        is_floor_left = not (unseen | blocked).all()  # or that is just the floor's colour
        if is_floor_left and not switch(_TRUSTS, settings.get(_TRUSTS, "false")):
            unknown = unseen
        # ROS's map saver has written a yaw that is not a number.
        origin = re.sub(r"(?i)[-+]?\.?nan\W*$", "0", settings["origin"])
        corner = Pose(*numbers("origin", origin, "X,Y,YAW"))
        floor_plan = FloorPlan(blocked, resolution, corner, unknown=unknown)
        if "mazebot_version" not in settings:
            return as_maze(floor_plan)
        maze = as_maze(_with_own_keys(floor_plan, settings))
        return as_lines(maze) or maze


def image_named_in(path: FilePath) -> Path | None:
    """Return the image of an existing map, or None if there is no such map or image."""
    try:
        with reading("map", path, _MAX_FILE_SIZE, is_input=False) as text:
            return _image_file(_settings(text).get("image", ""), Path(path))
    except BadInputError:
        return None


def is_of_a_solved_run(path: FilePath) -> bool:
    try:
        with reading("map", path, _MAX_FILE_SIZE, is_input=False) as text:
            return is_map(path) and _settings(text).get("mazebot_solved", "").lower() == "true"
    except BadInputError:
        return False


def _settings(text: str) -> dict[str, str]:
    """Return each value as text, by its name in lower case. A list is joined with commas."""
    # A title becomes a comment, so that the lines keep their numbers.
    text = re.sub(r"\A[^:{]*\n", lambda title: re.sub(".+", "#", title[0]), text)
    settings = {}
    for field in parse_fields(text, example="image: map.pgm"):
        settings[field.name.lower()] = field.text or ",".join(field.texts or [])
    return settings


def _decimal(key: str, settings: dict[str, str]) -> float:
    return number(key, settings[key].replace(",", "."))


def _image_file(name: str, description: Path) -> Path:
    """Find the map's image, if need be by its name alone in the YAML file's folder.

    A map saver may write the path that the image had on the robot's computer.
    """
    bare = PureWindowsPath(name).name  # a Windows path accepts both kinds of slash
    beside = (file for file in description.parent.iterdir() if file.name.lower() == bare.lower())
    exact_first = sorted(beside, key=lambda file: file.name != bare)
    for file in [description.parent / name, *exact_first]:
        if os.path.isfile(file):
            return file
    raise BadInputError(f"cannot find its image {name!r}; put {bare} beside it")


def _never_seen(image: Path, pixels: Pixels) -> Mask:
    """Return what a map saver has marked as unknown: by its grey, or by leaving it transparent.

    The saver's own `free_thresh` of 0.25 would make that grey floor.
    """
    from PIL import Image, ImageOps

    with Image.open(image) as opened:
        alpha = np.asarray(ImageOps.exif_transpose(opened).convert("RGBA").getchannel("A"))
    return (pixels == _UNKNOWN).all(axis=2) | (alpha < 255)


def _occupancy(shade: Floats, settings: dict[str, str]) -> tuple[Mask, Mask]:
    """Return the masks of the walls and of the unknown pixels, from how light each pixel is."""
    occupied = _decimal("occupied_thresh", settings)
    free = _decimal("free_thresh", settings)
    require_between("occupied_thresh", occupied, 0, 1)
    require_between("free_thresh", free, 0, 1)
    switches = {"0": False, "1": True, "false": False, "true": True}
    is_negated = look_up("negate", settings["negate"], switches)
    mode = look_up("mode", settings["mode"], {name: name for name in ("trinary", "scale", "raw")})
    if mode == "raw":  # a pixel is a percentage, and over 100 means unknown
        probability = np.rint(shade * 255) / 100
        return (probability > occupied) & (probability <= 1), probability > 1
    probability = shade if is_negated else 1 - shade
    blocked = probability > occupied
    if mode == "scale":
        return blocked, np.zeros_like(blocked)
    return blocked, (probability >= free) & ~blocked


def _with_own_keys(floor_plan: FloorPlan, settings: dict[str, str]) -> FloorPlan:
    """Return the floor plan with the marks that its `mazebot_` keys give."""
    if number("mazebot_version", settings["mazebot_version"]) != VERSION:
        raise BadInputError(f"this mazebot reads only mazebot_version {VERSION}; upgrade it")
    start = settings.get("mazebot_start")
    goal = settings.get("mazebot_goal")
    bounds = settings.get("mazebot_bounds")
    entrance = settings.get("mazebot_entrance")
    has_radius = settings.get("mazebot_goal_radius")
    return replace(
        floor_plan,
        start=Pose(*numbers("mazebot_start", start, "X,Y,YAW")) if start else None,
        goal=complex(*numbers("mazebot_goal", goal, "X,Y")) if goal else None,
        bounds=Bounds.parse("mazebot_bounds", bounds) if bounds else None,
        entrance=_opening(entrance) if entrance else None,
        goal_radius=_decimal("mazebot_goal_radius", settings) if has_radius else USUAL_GOAL_RADIUS,
    )


def _opening(text: str) -> Opening:
    left_x, left_y, right_x, right_y = numbers("mazebot_entrance", text, "X,Y,X,Y")
    opening = Opening(complex(left_x, left_y), complex(right_x, right_y))
    if not opening.width:
        raise BadInputError("mazebot_entrance must give two different points")
    return opening


def pixels_of(floor_plan: FloorPlan) -> NDArray[np.uint8]:
    pixels = np.where(floor_plan.blocked, _WALL, _FLOOR).astype(np.uint8)
    if floor_plan.unknown is not None:
        pixels[floor_plan.unknown] = _UNKNOWN
    return pixels


def render(
    floor_plan: FloorPlan, path: FilePath, *, is_solved: bool = False
) -> dict[FilePath, str | bytes]:
    """Return the contents of the image and of the YAML file, by their paths."""
    import yaml

    image = image_of(path)

    def rounded(*values: float) -> list[float]:
        return [round(float(value), 6) for value in values]

    settings: dict[str, object] = {
        "image": image.name,
        "mode": _DEFAULTS["mode"],
        "resolution": float(floor_plan.resolution),
        "origin": rounded(*floor_plan.corner),
        "negate": 0,
        "occupied_thresh": float(_DEFAULTS["occupied_thresh"]),
        "free_thresh": float(_DEFAULTS["free_thresh"]),
        "mazebot_version": VERSION,
    }
    if floor_plan.start is not None:
        settings["mazebot_start"] = rounded(*floor_plan.start)
    if floor_plan.goal is not None:
        settings["mazebot_goal"] = rounded(floor_plan.goal.real, floor_plan.goal.imag)
    if floor_plan.goal_radius != USUAL_GOAL_RADIUS:
        settings["mazebot_goal_radius"] = float(floor_plan.goal_radius)
    if floor_plan.bounds is not None:
        settings["mazebot_bounds"] = rounded(*floor_plan.bounds.numbers)
    if floor_plan.entrance is not None:
        left, right = floor_plan.entrance
        settings["mazebot_entrance"] = rounded(left.real, left.imag, right.real, right.imag)
    if is_solved:
        settings["mazebot_solved"] = True
    text = yaml.safe_dump(settings, sort_keys=False, default_flow_style=None, allow_unicode=True)
    return {image: encoded(pixels_of(floor_plan), ".pgm"), path: text}
