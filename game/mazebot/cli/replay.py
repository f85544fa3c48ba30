"""Run the pilot over a rosbag: watch it, check it against the recorded commands, or map it."""

import argparse
from functools import partial

from mazebot.bags.maps import SAVE_MAP_MEANING, require_map_name
from mazebot.bags.replay import TOLERANCE, Replay, ReplayResult
from mazebot.bags.source import SOURCE_OPTIONS, source_from
from mazebot.cli.console import NOT_SOLVED, SOLVED
from mazebot.cli.display import has_display
from mazebot.cli.record_options import add_record_options, read_recording
from mazebot.errors import BadInputError, tell
from mazebot.parsing import number
from mazebot.sim.options import pace
from mazebot.sim.simulator import WATCHING


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    for name, (form, meaning) in SOURCE_OPTIONS.items():
        add(name if name == "bag" else f"--{name}", metavar=form, help=meaning)
    add("--check", action="store_true", help="exit 1 at the first command that is not as recorded")
    add("--tolerance", metavar="X", help=f"in m/s and rad/s (default: {TOLERANCE:g})")
    add("--map", metavar="FILE", help=SAVE_MAP_MEANING)
    add_record_options(parser)
    add("--headless", action="store_true", help="no window")
    add("--speed", metavar="X", help=f"times real time in the window (default: {WATCHING:g})")
    add("--json", action="store_true", help="print the result as one JSON object")


def execute(arguments: argparse.Namespace) -> int:
    speed = pace("speed", arguments.speed) if arguments.speed else WATCHING
    tolerance = number("tolerance", arguments.tolerance) if arguments.tolerance else TOLERANCE
    if arguments.map:
        require_map_name(arguments.map)
    if arguments.check and arguments.record:
        raise BadInputError("--check stops at a divergence, so it cannot go with --record")
    source = source_from(vars(arguments))
    replay = partial(
        Replay, source, tolerance=tolerance, check=arguments.check, map_file=arguments.map
    )
    recording = read_recording(arguments, ["replay", arguments.bag])
    is_watched = not (arguments.headless or arguments.check)
    if is_watched and has_display():
        from mazebot.view import entry_points

        reel = entry_points.replay(source, partial(replay, recording=recording), speed)
        _report(reel.result, as_json=arguments.json)
        if reel.was_stopped:
            tell("it was stopped before the end")
        return NOT_SOLVED if reel.was_stopped else SOLVED
    replaying = replay(tell=tell, recording=recording)
    if is_watched:
        tell("no display, so running headless")
    result = replaying.finish()
    _report(result, as_json=arguments.json)
    if not (arguments.check and result.divergence):
        return SOLVED
    for news in filter(None, (str(result.divergence) * arguments.json, replaying.excuse)):
        tell(news)
    return NOT_SOLVED


def _report(result: ReplayResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
