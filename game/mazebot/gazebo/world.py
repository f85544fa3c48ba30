"""Write a world as SDF. It has its own ground and sun, so Gazebo downloads nothing."""

import cmath
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import tostring

import jinja2

from mazebot.core.geometry import Pose
from mazebot.gazebo.robot_model import spec_of
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats.sdf import GOAL_FRAME, START_FRAME
from mazebot.robot.messages import quaternion_fields
from mazebot.sim.world import World

_WALL_HEIGHT = 0.3  # m
_OWN_VERSION = "1.8"  # of SDF
_OLDEST_VERSION = "1.6"  # before 1.5 a joint's axis meant something else, and no wheel would roll

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


class _Board(NamedTuple):
    """One straight piece of wall as a box: its centre, heading and size, in metres and radians."""

    x: float
    y: float
    yaw: float
    length: float
    thickness: float
    height: float = _WALL_HEIGHT


def world_sdf(
    world: World, speed: float = 1.0, *, with_robot: bool = True, has_noise: bool = True
) -> str:
    """Return the text of the SDF file. `speed` is the upper limit, as a multiple of real time.

    A user's own models keep the version of SDF that they were written in.
    """
    version = _OWN_VERSION
    users_models = []
    if world.sdf is None:
        boards = _boards_of(world.walls)
    else:
        boards = _boards_of(world.room) if world.room else []
        version = max(world.sdf.version, _OLDEST_VERSION, key=_minor_number)
        users_models = [tostring(element, "unicode") for element in world.sdf.scenery]
    frames = {START_FRAME: world.start}
    if world.goal is not None:
        frames[GOAL_FRAME] = Pose.at(world.goal, 0)
    return _TEMPLATES.get_template("world.sdf.jinja").render(
        version=version,
        speed=speed,
        users_models=users_models,
        boards=boards,
        frames=frames,
        robot=world.robot,
        spec=spec_of(world.robot) if with_robot else None,
        start=world.start,
        floor_height=_floor_of(world),
        has_noise=has_noise,
    )


def _floor_of(world: World) -> float:
    return world.sdf.floor if world.sdf else 0.0


def set_pose_request(world: World) -> list[str]:
    """Return the arguments for `gz` that move the robot of a running world to its start."""
    pose = world.start
    position = f"x: {pose.x}, y: {pose.y}, z: {_floor_of(world)}"
    turn = ", ".join(f"{name}: {value}" for name, value in quaternion_fields(pose.yaw).items())
    request = f'name: "turtlebot", position: {{{position}}}, orientation: {{{turn}}}'
    flags = {
        "--service": "/world/mazebot/set_pose",
        "--timeout": "10000",  # ms
        "--reqtype": "gz.msgs.Pose",
        "--reptype": "gz.msgs.Boolean",
        "--req": request,
    }
    arguments = ["service"]
    for flag, value in flags.items():
        arguments += [flag, value]
    return arguments


def _minor_number(version: str) -> int:
    return int(version.partition(".")[2])


def _boards_of(walls: Walls) -> list[_Board]:
    boards = []
    for start, end in zip(walls.starts, walls.ends, strict=True):
        length, yaw = cmath.polar(end - start)
        middle = (start + end) / 2
        length = round(length + walls.thickness, 4)  # the ends overlap, to close the joints
        boards.append(_Board(middle.real, middle.imag, yaw, length, walls.thickness))
    return boards
