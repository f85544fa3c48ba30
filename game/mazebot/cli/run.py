"""Put a simulated robot down in a maze and watch it get out."""

import argparse
from functools import partial

from mazebot import ensemble
from mazebot.cli import ros_backend
from mazebot.cli.console import exit_status, tell
from mazebot.cli.world_options import add_world_options, read_world
from mazebot.errors import BadInputError
from mazebot.sim.options import OPTIONS, pace
from mazebot.sim.referee import RunResult
from mazebot.sim.simulator import FASTEST, WATCHING
from mazebot.sim.trial import Trial
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, algorithm_named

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
    if arguments.backend != "sim":
        ros_backend.require_rclpy(f"--backend {arguments.backend}")
        plans = _plans(arguments, options, given_speed)
        return exit_status(ros_backend.run(plans, report, network=arguments.network).outcome)

    algorithm = arguments.algorithm or DEFAULT_ALGORITHM
    trial = Trial(world, algorithm_named(algorithm))
    if not arguments.headless and _can_show():
        from mazebot.view.local import watch

        watch(trial, algorithm, given_speed or WATCHING, report)
    else:
        report(trial.finish())
    return exit_status(trial.stop().outcome)


def _plans(
    arguments: argparse.Namespace, options: dict[str, str], speed: float | None
) -> ensemble.Plans:
    view = not arguments.headless and _can_show()
    if arguments.backend == "ros":
        return ensemble.simulated(options, speed or (WATCHING if view else FASTEST), view=view)
    speed = speed or (WATCHING if view or arguments.gui else _HEADLESS_GAZEBO)
    return ensemble.in_gazebo(options, speed, view=view, gui=arguments.gui)


def _can_show() -> bool:
    from mazebot.view.window import has_display

    if has_display():
        return True
    tell("no display, so running headless")
    return False


def _report(result: RunResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
