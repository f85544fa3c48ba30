import numpy as np
from geometry_msgs.msg import Point, Pose
from tf2_msgs.msg import TFMessage

from mazebot.robot.messages import from_pose, from_time
from mazebot_ros import topics
from tests.ros.conftest import assert_ruled_solved

ODD_BURGER = """
front: 0.038
back: 0.102
width: 0.14
wheel_separation: 0.16
wheel_speed: 0.2
lidar_x: -0.04
lidar_y: 0.02
lidar_yaw: 2.0
lidar_upside_down: true
"""


def pose_of(transform):
    position = Point(x=transform.translation.x, y=transform.translation.y)
    return from_pose(Pose(position=position, orientation=transform.rotation))


def test_the_lidars_mount_comes_from_tf_and_the_start_frame_hangs_from_odom(graph, small_maze):
    robot, transforms = small_maze.with_name("odd.yaml"), []
    robot.write_text(ODD_BURGER)
    rulings = graph.listen(topics.REFEREE, "tb3/")
    graph.node.create_subscription(
        TFMessage, "tb3/tf", lambda m: transforms.extend(m.transforms), 100
    )
    truths = graph.listen(topics.TRUE_POSE, "tb3/")
    inside = ("-r", "__ns:=/tb3")
    graph.start("maze_guard", *inside, robot="burger")
    graph.start("maze_solver", *inside, "-r", "cmd_vel:=maze/cmd_auto", robot="burger")
    graph.start("maze_sim", *inside, maze=small_maze, robot=robot, speed=4)
    assert_ruled_solved(graph, rulings)

    assert {one.header.frame_id for one in transforms} == {"odom"}
    in_odom = {
        (one.child_frame_id, from_time(one.header.stamp)): pose_of(one.transform)
        for one in transforms
    }
    errors = [
        in_odom["maze", stamp].then(from_pose(truth.pose)).move_to(in_odom[base])
        for truth in truths
        if ("maze", stamp := from_time(truth.header.stamp)) in in_odom
        and (base := ("base_footprint", stamp)) in in_odom
    ]
    assert len(errors) > 20
    assert np.abs(errors).max() < 0.05
