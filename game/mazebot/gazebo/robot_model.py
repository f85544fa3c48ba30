"""Write a TurtleBot3 as SDF, with its published dimensions and official topic and frame names."""

import math
from typing import NamedTuple

from mazebot.core.errors import BadInputError
from mazebot.core.geometry import Pose
from mazebot.robot.footprint import Box
from mazebot.robot.profile import Profile
from mazebot.robot.profiles import BURGER, WAFFLE

_WHEEL_RADIUS, _WHEEL_WIDTH, _WHEEL_MASS = 0.033, 0.018, 0.1  # m, m, kg
_GROUND_CLEARANCE = 0.01  # m
_ODOMETRY_RATE = 25  # Hz


class ModelSpec(NamedTuple):
    """The facts about a robot that Gazebo needs and its `Profile` does not hold.

    Heights are in metres above the floor.
    """

    mass: float  # kg
    body_top: float
    lidar_height: float
    casters: tuple[complex, ...]
    scan_rate: int  # Hz


_BUILDS = {
    BURGER: ModelSpec(1.0, 0.150, 0.182, (-0.081,), 5),
    WAFFLE: ModelSpec(1.8, 0.103, 0.132, (-0.177 + 0.064j, -0.177 - 0.064j), 10),
}


def spec_of(robot: Profile) -> ModelSpec:
    if robot not in _BUILDS:
        raise BadInputError("Gazebo has models of the burger and the waffle only")
    return _BUILDS[robot]


def robot_model(robot: Profile, start: Pose) -> str:
    """Return the robot's SDF `<model>`, standing at `start`."""
    return f"""
    <model name="turtlebot">
      <pose>{start.x} {start.y} 0 0 0 {start.yaw}</pose>
      {_body(robot, spec_of(robot))}
      {_wheel("left", robot.wheel_separation / 2)}
      {_wheel("right", -robot.wheel_separation / 2)}
      <plugin filename="gz-sim-diff-drive-system" name="gz::sim::systems::DiffDrive">
        <left_joint>wheel_left_joint</left_joint>
        <right_joint>wheel_right_joint</right_joint>
        <wheel_separation>{robot.wheel_separation}</wheel_separation>
        <wheel_radius>{_WHEEL_RADIUS}</wheel_radius>
        <max_linear_acceleration>{robot.wheel_acceleration}</max_linear_acceleration>
        <min_linear_acceleration>{-robot.wheel_acceleration}</min_linear_acceleration>
        <topic>cmd_vel</topic>
        <odom_topic>odom</odom_topic>
        <odom_publish_frequency>{_ODOMETRY_RATE}</odom_publish_frequency>
        <tf_topic>tf</tf_topic>
        <frame_id>odom</frame_id>
        <child_frame_id>base_footprint</child_frame_id>
      </plugin>
      <plugin filename="gz-sim-odometry-publisher-system"
              name="gz::sim::systems::OdometryPublisher">
        <odom_topic>maze/ground_truth</odom_topic>
        <odom_publish_frequency>{_ODOMETRY_RATE}</odom_publish_frequency>
        <odom_frame>world</odom_frame>
      </plugin>
    </model>"""


def _body(robot: Profile, build: ModelSpec) -> str:
    body = robot.footprint[0]
    mount = robot.lidar_mount
    assert isinstance(body, Box)
    x = 2 * body.half_length
    y = 2 * body.half_width
    z = build.body_top - _GROUND_CLEARANCE
    pose = f"<pose>{body.centre} 0 {_GROUND_CLEARANCE + z / 2:g} 0 0 0</pose>"
    box = f"{pose}<geometry><box><size>{x:g} {y:g} {z:g}</size></box></geometry>"
    inertia = _inertia(build.mass - 2 * _WHEEL_MASS, x, y, z)
    return f"""<link name="base_footprint">
        <inertial>{pose}{inertia}</inertial>
        <collision name="body">{box}</collision>
        <visual name="body">{box}{colour(0.2, 0.25, 0.3)}</visual>
        {"".join(map(_caster, range(len(build.casters)), build.casters))}
        <sensor name="lds" type="gpu_lidar">
          <pose>{mount.x} {mount.y} {build.lidar_height} 0 0 {mount.yaw}</pose>
          <topic>scan</topic>
          <gz_frame_id>base_scan</gz_frame_id>
          <always_on>true</always_on>
          <update_rate>{build.scan_rate}</update_rate>
          <lidar>
            <scan><horizontal>
              <samples>360</samples>
              <min_angle>0</min_angle><max_angle>{math.radians(359):.6f}</max_angle>
            </horizontal></scan>
            <range><min>0.12</min><max>3.5</max></range>
            <noise><type>gaussian</type><mean>0</mean><stddev>0.01</stddev></noise>
          </lidar>
        </sensor>
      </link>"""


def _caster(number: int, place: complex) -> str:
    radius = _GROUND_CLEARANCE / 2
    return f"""<collision name="caster_{number}">
          <pose>{place.real} {place.imag} {radius} 0 0 0</pose>
          <geometry><sphere><radius>{radius}</radius></sphere></geometry>
          <surface><friction><ode><mu>0</mu><mu2>0</mu2></ode></friction></surface>
        </collision>"""


def _wheel(side: str, offset: float) -> str:
    radius = f"<radius>{_WHEEL_RADIUS}</radius>"
    tyre = f"<geometry><cylinder>{radius}<length>{_WHEEL_WIDTH}</length></cylinder></geometry>"
    return f"""<link name="wheel_{side}_link">
        <pose>0 {offset} {_WHEEL_RADIUS} {-math.pi / 2:.6f} 0 0</pose>
        <inertial>{_inertia(_WHEEL_MASS, 2 * _WHEEL_RADIUS, 2 * _WHEEL_RADIUS, _WHEEL_WIDTH)}
        </inertial>
        <collision name="tyre">{tyre}</collision>
        <visual name="tyre">{tyre}{colour(0.05, 0.05, 0.05)}</visual>
      </link>
      <joint name="wheel_{side}_joint" type="revolute">
        <parent>base_footprint</parent>
        <child>wheel_{side}_link</child>
        <axis><xyz>0 0 1</xyz></axis>
      </joint>"""


def _inertia(mass: float, x: float, y: float, z: float) -> str:
    """Return the SDF mass and inertia of a solid box with sides x, y and z."""
    moments = {"ixx": y * y + z * z, "iyy": x * x + z * z, "izz": x * x + y * y}
    inertia = "".join(f"<{name}>{mass * sum_ / 12:.3g}</{name}>" for name, sum_ in moments.items())
    return f"<mass>{mass:g}</mass><inertia>{inertia}</inertia>"


def colour(red: float, green: float, blue: float) -> str:
    """Return the SDF `<material>` for a colour."""
    rgba = f"{red} {green} {blue} 1"
    return f"<material><ambient>{rgba}</ambient><diffuse>{rgba}</diffuse></material>"
