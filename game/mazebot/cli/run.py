"""Put a simulated robot down in a maze and watch it get out."""

import argparse
from functools import partial

from mazebot import ensemble
from mazebot.cli import ros_backend
from mazebot.cli.console import exit_status, tell
from mazebot.cli.world_options import add_world_options, read_world
from mazebot.errors import BadInputError
from mazebot.sim.options import OPTIONS, pace, settings_from
from mazebot.sim.referee import RunResult
from mazebot.sim.simulator import FASTEST, WATCHING
from mazebot.sim.trial import Trial
from mazebot.solvers.catalogue import robot_algorithm_named

_HEADLESS_GAZEBO = 4.0  # times real time; it does not wait for a solver that falls behind


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_world_options(parser, OPTIONS)
    add(
        "--backend",
        type=str.lower,
        choices=("sim", "ros", "gazebo"),
        default="sim",
        help="the built-in simulator in one process or as ROS 2 nodes, or Gazebo",
    )
    add("--headless", action="store_true", help="no window")
    add("--gui", action="store_true", help="open Gazebo's own window too")
    add("--speed", metavar="X", help=f"times real time (default: {WATCHING:g} in a window)")
    add("--network", action="store_true", help="let the ROS nodes talk to other machines")
    add("--json", action="store_true", help="print the result as one JSON object")


def execute(arguments: argparse.Namespace) -> int:
    given_speed = pace("speed", arguments.speed) if arguments.speed else None
    if arguments.gui and arguments.backend != "gazebo":
        raise BadInputError("--gui is Gazebo's window, and needs --backend gazebo")
    options, world = read_world(arguments)
    report = partial(_report, as_json=arguments.json)
    view = not arguments.headless and _has_display()
    if arguments.backend != "sim":
        world.require_lidar()
        ros_backend.require_rclpy(f"--backend {arguments.backend}")
        plans = _plans(arguments, options, given_speed, view=view)
        _tell_if_unseen(arguments, view=view)
        return exit_status(ros_backend.run(plans, report, network=arguments.network).outcome)

    algorithm = settings_from(options).algorithm_name
    trial = Trial(world, robot_algorithm_named(algorithm))
    _tell_if_unseen(arguments, view=view)
    if view:
        from mazebot.view.local import watch

        watch(trial, algorithm, given_speed or WATCHING, report)
    else:
        report(trial.finish())
    return exit_status(trial.stop().outcome)


def _plans(
    arguments: argparse.Namespace, options: dict[str, str], speed: float | None, *, view: bool
) -> ensemble.Plans:
    if arguments.backend == "ros":
        return ensemble.simulated(options, speed or (WATCHING if view else FASTEST), view=view)
    gui = arguments.gui and _has_display()
    speed = speed or (WATCHING if view or gui else _HEADLESS_GAZEBO)
    return ensemble.in_gazebo(options, speed, view=view, gui=gui)


def _has_display() -> bool:
    from mazebot.view.window import has_display

    return has_display()


def _tell_if_unseen(arguments: argparse.Namespace, *, view: bool) -> None:
    if not (view or arguments.headless):
        tell("no display, so running headless")


def _report(result: RunResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
