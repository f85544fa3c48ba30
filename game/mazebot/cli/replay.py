"""Run the pilot over a rosbag: watch it, check it against the recorded commands, or map it."""

import argparse
from functools import partial

from mazebot.bags.replay import TOLERANCE, Replay, ReplayResult
from mazebot.bags.source import BagSource
from mazebot.briefing.map_files import require_map_name
from mazebot.briefing.run_options import JSON, RECORD, SAVE_MAP, SPEED, STORAGE, WATCHING
from mazebot.cli.console import NOT_SOLVED, SOLVED
from mazebot.cli.display import has_display
from mazebot.cli.flags import add_flags, add_positional, read_recording
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError, tell
from mazebot.core.parsing import number
from mazebot.system import progress

_SPEED = SPEED._replace(default=WATCHING)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    bag, *others = options_of(BagSource).values()
    add_positional(parser, bag, is_needed=True)
    add_flags(parser, *others)
    add("--check", action="store_true", help="exit 1 at the first command that is not as recorded")
    add(
        "--expect", metavar="same|safe", help="check this (default: safe for another release's bag)"
    )
    add("--tolerance", metavar="X", help=f"allowed error in m/s and rad/s (default: {TOLERANCE:g})")
    add("--headless", action="store_true", help="open no window")
    add_flags(parser, SAVE_MAP._replace(name="map"), RECORD, STORAGE, _SPEED, JSON)


def execute(arguments: argparse.Namespace) -> int:
    speed = _SPEED.read(vars(arguments))
    tolerance = number("tolerance", arguments.tolerance) if arguments.tolerance else TOLERANCE
    if arguments.map:
        require_map_name(arguments.map, arguments.robot, arguments.pilot_config)
    arguments.check |= bool(arguments.expect)
    if arguments.check and arguments.record:
        raise BadInputError("--check stops at a divergence, so it cannot go with --record")
    source = BagSource.from_texts(vars(arguments))
    replay = partial(
        Replay,
        source,
        tolerance=tolerance,
        check=arguments.check,
        expect=arguments.expect,
        map_file=arguments.map,
    )
    recording = read_recording(arguments, ["replay", arguments.bag])
    is_watched = not (arguments.headless or arguments.check)
    if is_watched and has_display():
        from mazebot.view import entry_points

        playback = entry_points.replay(source, partial(replay, recording=recording), speed)
        _report(playback.result, as_json=arguments.json)
        if playback.was_stopped:
            tell("it was stopped before the end")
        return NOT_SOLVED if playback.was_stopped else SOLVED
    replaying = replay(tell=tell, recording=recording)
    if is_watched:
        tell("no display, so running headless")
    if replaying.is_lenient:
        tell(replaying.leniency)
    with progress.shown("replaying"):
        result = replaying.finish()
    _report(result, as_json=arguments.json)
    if not (arguments.check and result.divergence):
        return SOLVED
    for message in filter(None, (str(result.divergence) * arguments.json, replaying.hint)):
        tell(message)
    return NOT_SOLVED


def _report(result: ReplayResult, *, as_json: bool) -> None:
    print(result.to_json() if as_json else result, flush=True)
