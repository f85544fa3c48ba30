"""Put a simulated robot down in a maze and watch it get out.

The simulator, the pilot and the window take long to import, so each is imported where it is used.
"""

import argparse
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from mazebot.briefing.run_options import (
    AGAIN,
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
from mazebot.cli.console import exit_status, tell_assumptions
from mazebot.cli.display import has_display, require_gif
from mazebot.cli.flags import (
    add_backend,
    add_flags,
    add_positional,
    opens_window,
    read_run_options,
    report,
)
from mazebot.cli.task import add_task_flag
from mazebot.config.options import Texts, options_of
from mazebot.core.errors import BadInputError
from mazebot.system import progress

if TYPE_CHECKING:
    from mazebot.bags.run_note import RunOptions
    from mazebot.runs.make_run import RunRequest
    from mazebot.runs.simulated_run import FinishedRun
    from mazebot.sim.referee import RunResult

_SPEED = SPEED._replace(default=None).with_note(f"default: {WATCHING:g} in a window")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from mazebot.sim.run_settings import RunSettings

    add = parser.add_argument
    maze, *others = options_of(RunSettings).values()
    add_positional(parser, maze, is_needed=False)
    add_flags(parser, *others, AGAIN)
    add_backend(parser)
    add_task_flag(parser)
    add("--headless", action="store_true", help="open no window")
    add("--image", metavar="FILE", help="save the run as an animated GIF, and open no window")
    add_flags(parser, NODE, PATIENCE, GUI, _SPEED, NETWORK, RECORD, STORAGE, SAVE_MAP, JSON)


def execute(arguments: argparse.Namespace) -> int:
    from mazebot.bags.recording import recording_to
    from mazebot.runs.make_run import RunRequest
    from mazebot.sim.run_settings import RunSettings

    speed = _SPEED.read(vars(arguments))
    options = _read_options(arguments)
    _check(arguments, options)
    settings = RunSettings.from_texts(options.texts)
    if options.maze is not None:
        settings = replace(settings, maze=options.maze)
    recording = recording_to(arguments.record, arguments.storage)
    patience = PATIENCE.read(vars(arguments))
    request = RunRequest.of(settings, recording, arguments.save_map, patience).noting(options)
    tell_assumptions(options.texts["maze"] or "the maze", request.world.assumed, arguments)
    if options.backend == "sim":
        result = _in_the_simulator(request, speed, arguments)
    else:
        result = _over_ros(request, options.backend, options.texts, speed, arguments)
    return exit_status(result.outcome)


def _read_options(arguments: argparse.Namespace) -> "RunOptions":
    """Return the options that are given, and with `--again` the bag's for the rest."""
    from mazebot.bags.opening import options_recorded_in
    from mazebot.bags.run_note import RunOptions

    recorded = RunOptions({})
    if arguments.again:
        recorded = options_recorded_in(arguments.again, arguments.algorithm)
    texts = {
        name: given or recorded.texts.get(name, "")
        for name, given in read_run_options(arguments).items()
    }
    backend = arguments.backend or recorded.backend
    if arguments.node and backend == "sim":
        backend = "ros"
    return RunOptions(texts, backend, None if arguments.maze else recorded.maze)


def _check(arguments: argparse.Namespace, options: "RunOptions") -> None:
    if arguments.gui and options.backend != "gazebo":
        raise BadInputError("--gui is Gazebo's window, and needs --backend gazebo")
    if options.maze is not None and options.backend != "sim":
        raise BadInputError("the bag's maze is in no file, so it needs --backend sim")
    if arguments.node and arguments.network:
        raise BadInputError("--node runs in a domain of its own, so it takes no --network")
    require_gif(arguments)


def _in_the_simulator(
    request: "RunRequest", speed: float | None, arguments: argparse.Namespace
) -> "RunResult":
    from mazebot.runs.make_run import make_run

    request.world.require_readable()
    if not arguments.image and opens_window(arguments):
        from mazebot.view.entry_points import drive_in_window

        on_result = partial(report, as_json=arguments.json)
        drive = partial(drive_in_window, speed=speed or WATCHING, on_result=on_result)
        return make_run(request, drive)
    return make_run(request, partial(_drive_without_window, arguments=arguments))


def _drive_without_window(request: "RunRequest", arguments: argparse.Namespace) -> "FinishedRun":
    from mazebot.runs.make_run import headless

    if arguments.image:
        from mazebot.view.entry_points import drive_for_gif

        with progress.shown("animating"):
            result = drive_for_gif(request, arguments.image)
    else:
        with progress.shown("simulating"):
            result = headless(request)
    report(result, as_json=arguments.json)  # now, because saving the map may fail
    return result


def _over_ros(
    request: "RunRequest",
    backend: str,
    texts: Texts,
    speed: float | None,
    arguments: argparse.Namespace,
) -> "RunResult":
    from mazebot.runs import nodes, over_ros

    request.world.require_lidar()
    over_ros.require_rclpy("--node" if arguments.node else f"--backend {backend}")
    specs = nodes.for_backend(
        backend,
        texts,
        speed,
        view=not arguments.image and opens_window(arguments),
        gui=arguments.gui and has_display(),
        node=arguments.node,
        patience=PATIENCE.read(vars(arguments)),
    )
    nodes.add_outputs(specs, request.recording, arguments.save_map)
    on_result = partial(report, as_json=arguments.json)
    result = over_ros.run_nodes(specs, on_result, network=arguments.network)
    if arguments.image:
        from mazebot.view.entry_points import save_finished_run_gif

        algorithm = "" if arguments.node else request.algorithm.name
        save_finished_run_gif(request.world, result, algorithm, arguments.image)
    return result
