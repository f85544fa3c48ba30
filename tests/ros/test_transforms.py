import pytest
from tf2_msgs.msg import TFMessage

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


def test_the_lidars_mount_comes_from_tf_and_the_start_frame_hangs_from_odom(graph, small_maze):
    robot, transforms = small_maze.with_name("odd.yaml"), []
    robot.write_text(ODD_BURGER)
    rulings = graph.listen(topics.REFEREE, "tb3/")
    graph.node.create_subscription(
        TFMessage, "tb3/tf", lambda m: transforms.extend(m.transforms), 100
    )
    inside = ("-r", "__ns:=/tb3")
    graph.start("maze_guard", *inside, robot="burger")
    graph.start("maze_solver", *inside, "-r", "cmd_vel:=maze/cmd_auto", robot="burger")
    graph.start("maze_sim", *inside, maze=small_maze, robot=robot, speed=4)
    assert_ruled_solved(graph, rulings)

    assert {one.header.frame_id for one in transforms} == {"odom"}
    base, start = (
        [one.transform.translation for one in transforms if one.child_frame_id == frame]
        for frame in ("base_footprint", "maze")
    )
    assert (start[-1].x, start[-1].y) == pytest.approx((base[0].x, base[0].y), abs=0.25)
