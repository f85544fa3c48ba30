"""Put a simulated robot down in a maze and watch it get out."""

import argparse
from functools import partial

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
from mazebot.cli.console import exit_status, tell_assumptions
from mazebot.cli.display import has_display, require_gif
from mazebot.cli.flags import (
    add_backend,
    add_flags,
    add_positional,
    read_recording,
    read_run_options,
)
from mazebot.config.options import Texts, as_arguments, options_of
from mazebot.core.errors import BadInputError, tell
from mazebot.runs.make_run import RunRequest, headless, make_run
from mazebot.runs.simulated_run import FinishedRun
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.system import progress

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
    speed = _SPEED.read(vars(arguments))
    if arguments.node and arguments.backend == "sim":
        arguments.backend = "ros"
    _check(arguments)
    options = read_run_options(arguments)
    command = ["run", *as_arguments(options), f"--backend={arguments.backend}"]
    request = RunRequest.of(
        RunSettings.from_texts(options),
        read_recording(arguments, command),
        arguments.save_map,
        PATIENCE.read(vars(arguments)),
    )
    tell_assumptions(arguments.maze, request.world.assumed, arguments)
    if arguments.backend == "sim":
        result = _in_the_simulator(request, speed, arguments)
    else:
        result = _over_ros(request, options, speed, arguments)
    return exit_status(result.outcome)


def _in_the_simulator(
    request: RunRequest, speed: float | None, arguments: argparse.Namespace
) -> RunResult:
    request.world.require_readable()
    report = partial(_report, as_json=arguments.json)
    if _opens_window(arguments):
        from mazebot.view.entry_points import drive_in_window

        return make_run(
            request, partial(drive_in_window, speed=speed or WATCHING, on_result=report)
        )

    def drive(request: RunRequest) -> FinishedRun:
        if arguments.image:
            from mazebot.view.entry_points import drive_for_gif

            with progress.shown("animating"):
                result = drive_for_gif(request, arguments.image)
        else:
            with progress.shown("simulating"):
                result = headless(request)
        report(result)  # now, because saving the map may fail
        return result

    return make_run(request, drive)


def _over_ros(
    request: RunRequest, options: Texts, speed: float | None, arguments: argparse.Namespace
) -> RunResult:
    from mazebot.runs import nodes, over_ros

    request.world.require_lidar()
    over_ros.require_rclpy("--node" if arguments.node else f"--backend {arguments.backend}")
    plans = nodes.for_backend(
        arguments.backend,
        options,
        speed,
        view=_opens_window(arguments),
        gui=arguments.gui and has_display(),
        node=arguments.node,
        patience=request.patience,
    )
    nodes.add_outputs(plans, request.recording, arguments.save_map)
    report = partial(_report, as_json=arguments.json)
    return over_ros.run(plans, report, network=arguments.network).result


def _check(arguments: argparse.Namespace) -> None:
    if arguments.gui and arguments.backend != "gazebo":
        raise BadInputError("--gui is Gazebo's window, and needs --backend gazebo")
    if arguments.image and arguments.backend != "sim":
        raise BadInputError("--image needs --backend sim, and no --node")
    if arguments.node and arguments.network:
        raise BadInputError("--node runs in a domain of its own, so it takes no --network")
    require_gif(arguments)


def _opens_window(arguments: argparse.Namespace) -> bool:
    """Whether the run is shown. If a window is wanted and cannot be opened, the user is told."""
    if arguments.headless or arguments.image:
        return False
    if has_display():
        return True
    tell("no display, so running headless")
    return False


def _report(result: RunResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
