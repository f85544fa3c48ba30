"""Write a world as SDF. It has its own ground and sun, so Gazebo downloads nothing."""

import cmath
from xml.etree.ElementTree import tostring

from mazebot.core.geometry import Pose
from mazebot.gazebo.robot_model import colour, robot_model
from mazebot.maze.floor.walls import Walls
from mazebot.maze.formats.sdf import GOAL_FRAME, START_FRAME
from mazebot.robot.messages import quaternion_fields
from mazebot.sim.world import World

_WALL_HEIGHT = 0.3  # m
_STEP = 0.004  # s; four times Gazebo's usual step, for speed. A wheel still goes only 1 mm in it


def world_sdf(world: World, speed: float = 1.0, *, with_robot: bool = True) -> str:
    """Return the text of the SDF file. `speed` is the upper limit, as a multiple of real time.

    A user's own models keep the version of SDF that they were written in.
    """
    if world.sdf is None:
        version = "1.8"
        scenery = _maze_model(world.walls) + _marks(world)
    else:
        # Before 1.5 a joint's axis meant something else, and the robot's wheels would not roll.
        version = max(world.sdf.version, "1.6", key=lambda name: int(name.partition(".")[2]))
        scenery = "".join(tostring(element, "unicode") for element in world.sdf.scenery)
    floor = "<geometry><plane><normal>0 0 1</normal><size>200 200</size></plane></geometry>"
    return f"""<?xml version="1.0"?>
<sdf version="{version}">
  <world name="mazebot">
    <physics type="ode">
      <max_step_size>{_STEP}</max_step_size>
      <real_time_factor>{speed:g}</real_time_factor>
    </physics>
    <plugin filename="gz-sim-physics-system" name="gz::sim::systems::Physics"/>
    <plugin filename="gz-sim-user-commands-system" name="gz::sim::systems::UserCommands"/>
    <plugin filename="gz-sim-scene-broadcaster-system" name="gz::sim::systems::SceneBroadcaster"/>
    <plugin filename="gz-sim-sensors-system" name="gz::sim::systems::Sensors">
      <render_engine>ogre2</render_engine>
    </plugin>
    <light name="mazebot_sun" type="directional">
      <diffuse>0.9 0.9 0.9 1</diffuse>
      <direction>-0.4 0.3 -0.9</direction>
    </light>
    <model name="mazebot_floor">
      <static>true</static>
      <link name="floor">
        <collision name="floor">{floor}</collision>
        <visual name="floor">{floor}{colour(0.75, 0.77, 0.8)}</visual>
      </link>
    </model>
    {scenery}
    {robot_model(world.robot, world.start) if with_robot else ""}
  </world>
</sdf>
"""


def set_pose_request(pose: Pose) -> list[str]:
    """Return the arguments for `gz` that move the robot of a running world to this pose."""
    turn = ", ".join(f"{name}: {value}" for name, value in quaternion_fields(pose.yaw).items())
    request = f'name: "turtlebot", position: {{x: {pose.x}, y: {pose.y}}}, orientation: {{{turn}}}'
    return [
        *("service", "--service", "/world/mazebot/set_pose", "--timeout", "10000"),
        *("--reqtype", "gz.msgs.Pose", "--reptype", "gz.msgs.Boolean", "--req", request),
    ]


def _marks(world: World) -> str:
    """Return the start and goal as frames. Gazebo ignores them, but mazebot can read them back."""
    poses = {START_FRAME: world.start}
    if world.goal is not None:
        poses[GOAL_FRAME] = Pose.at(world.goal, 0)
    return "".join(
        f'\n    <frame name="{name}"><pose>{x} {y} 0 0 0 {yaw}</pose></frame>'
        for name, (x, y, yaw) in poses.items()
    )


def _maze_model(walls: Walls) -> str:
    boards = []
    for number, (start, end) in enumerate(zip(walls.starts, walls.ends, strict=True)):
        (length, yaw) = cmath.polar(end - start)
        middle = (start + end) / 2
        size = f"{length + walls.thickness:.4f} {walls.thickness} {_WALL_HEIGHT}"
        box = (
            f"<pose>{middle.real:.4f} {middle.imag:.4f} {_WALL_HEIGHT / 2} 0 0 {yaw:.5f}</pose>"
            f"<geometry><box><size>{size}</size></box></geometry>"
        )
        boards.append(f"""
        <collision name="board_{number}">{box}</collision>
        <visual name="board_{number}">{box}{colour(0.72, 0.56, 0.36)}</visual>""")
    return f"""<model name="maze">
      <static>true</static>
      <link name="walls">{"".join(boards)}
      </link>
    </model>"""
