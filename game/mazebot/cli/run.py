"""Put a simulated robot down in a maze and watch it get out."""

import argparse
from functools import partial

from mazebot.bags.opening import start_recording
from mazebot.briefing.map_files import RunMap, require_map_name, save_map
from mazebot.briefing.run_options import (
    GUI,
    JSON,
    NETWORK,
    NODE,
    PATIENCE,
    RECORD,
    SAVE_MAP,
    SPEED,
    STORAGE,
    WATCHING,
)
from mazebot.cli.console import exit_status
from mazebot.cli.display import has_display, require_gif
from mazebot.cli.flags import add_backend, add_flags, add_positional, read_recording, read_world
from mazebot.config.options import as_arguments, options_of
from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Outcome
from mazebot.runs import nodes, over_ros
from mazebot.runs.simulated_run import SimulatedRun
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.system import progress
from mazebot.system.text_files import require_writable

_SPEED = SPEED._replace(default=None).with_note(f"default: {WATCHING:g} in a window")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    maze, *others = options_of(RunSettings).values()
    add_positional(parser, maze, is_needed=False)
    add_flags(parser, *others)
    add_backend(parser)
    add("--headless", action="store_true", help="open no window")
    add("--image", metavar="FILE", help="save the run as an animated GIF, and open no window")
    add_flags(parser, NODE, PATIENCE, GUI, _SPEED, NETWORK, RECORD, STORAGE, SAVE_MAP, JSON)


def execute(arguments: argparse.Namespace) -> int:
    given_speed = _SPEED.read(vars(arguments))
    if arguments.node and arguments.backend == "sim":
        arguments.backend = "ros"
    _check(arguments)
    options, world = read_world(arguments)
    if arguments.image:
        require_writable(arguments.image)
    if arguments.save_map:
        require_map_name(arguments.save_map, arguments.maze, arguments.from_map)
    command = ["run", *as_arguments(options), f"--backend={arguments.backend}"]
    recording = read_recording(arguments, command)
    report = partial(_report, as_json=arguments.json)
    view = not (arguments.headless or arguments.image) and has_display()
    if arguments.backend != "sim":
        world.require_lidar()
        over_ros.require_rclpy("--node" if arguments.node else f"--backend {arguments.backend}")
        plans = nodes.for_backend(
            arguments.backend,
            options,
            given_speed,
            view=view,
            gui=arguments.gui and has_display(),
            node=arguments.node,
            patience=PATIENCE.read(vars(arguments)),
        )
        nodes.add_outputs(plans, recording, arguments.save_map)
        _tell_if_no_display(arguments, view=view)
        return exit_status(over_ros.run(plans, report, network=arguments.network).result.outcome)

    algorithm = RunSettings.from_texts(options).algorithm_name
    world.require_readable()
    _tell_if_no_display(arguments, view=view)
    if view or arguments.image:
        from mazebot.view import entry_points

        if view:
            result, learnt = entry_points.robot(
                world, algorithm, given_speed or WATCHING, report, recording
            )
        else:
            with progress.shown("animating"):
                result, learnt = entry_points.save_robot_gif(
                    world, algorithm, arguments.image, recording
                )
    else:
        trial = SimulatedRun(world, algorithm, start_recording(recording, tell))
        with progress.shown("simulating"):
            result = trial.finish()
        learnt = RunMap(trial.map, world.pilots_mission.finish, result.outcome is Outcome.SOLVED)
    if not view:
        report(result)
    if arguments.save_map:
        save_map(learnt, arguments.save_map, tell)
    return exit_status(result.outcome)


def _check(arguments: argparse.Namespace) -> None:
    if arguments.gui and arguments.backend != "gazebo":
        raise BadInputError("--gui is Gazebo's window, and needs --backend gazebo")
    if arguments.image and arguments.backend != "sim":
        raise BadInputError("--image needs --backend sim, and no --node")
    if arguments.node and arguments.network:
        raise BadInputError("--node runs in a domain of its own, so it takes no --network")
    require_gif(arguments)


def _tell_if_no_display(arguments: argparse.Namespace, *, view: bool) -> None:
    if not (view or arguments.headless or arguments.image):
        tell("no display, so running headless")


def _report(result: RunResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
