"""Put a simulated robot down in a maze and watch it get out."""

import argparse
from dataclasses import replace
from functools import partial

from mazebot.cli import ros_backend
from mazebot.cli.console import exit_status, tell, tell_assumptions
from mazebot.errors import require_between
from mazebot.sim.options import OPTIONS, describe, settings_from
from mazebot.sim.referee import RunResult
from mazebot.sim.simulator import FASTEST, SLOWEST, WATCHING
from mazebot.sim.trial import Trial
from mazebot.solvers.catalogue import algorithm_named


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for name, option in OPTIONS.items():
        if name == "maze":
            add(name, nargs="?", metavar=option.form, help=describe(name))
        else:
            add("--" + name.replace("_", "-"), metavar=option.form, help=describe(name))
    add(
        "--backend",
        type=str.lower,
        choices=("sim", "ros"),
        default="sim",
        help="one process, or ROS 2 nodes",
    )
    add("--headless", action="store_true", help="no window")
    add(
        "--speed",
        metavar="X",
        type=float,
        help=f"times real time (default: {WATCHING:g} in a window)",
    )
    add("--network", action="store_true", help="let the ROS nodes talk to other machines")
    add("--json", action="store_true", help="print the result as one JSON object")


def execute(arguments: argparse.Namespace) -> int:
    options = {name: getattr(arguments, name) or "" for name in OPTIONS}
    settings = settings_from(options)
    maze = settings.load_maze()
    world = replace(settings, maze=maze).build()
    if arguments.speed is not None:
        require_between("speed", arguments.speed, SLOWEST, FASTEST, "times real time")
    tell_assumptions(arguments.maze, maze, arguments)

    watched = not arguments.headless and _can_show()
    speed = arguments.speed or (WATCHING if watched else FASTEST)
    report = partial(_report, as_json=arguments.json)
    if arguments.backend == "ros":
        result = ros_backend.run(options, speed, report, view=watched, network=arguments.network)
        return exit_status(result.outcome)

    trial = Trial(world, algorithm_named(settings.algorithm))
    if watched:
        from mazebot.view.local import watch

        watch(trial, settings.algorithm, speed, report)
    else:
        report(trial.finish())
    return exit_status(trial.stop().outcome)


def _can_show() -> bool:
    from mazebot.view.window import has_display

    if has_display():
        return True
    tell("no display, so running headless")
    return False


def _report(result: RunResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
