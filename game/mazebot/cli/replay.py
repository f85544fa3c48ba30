"""Run the pilot over a rosbag: watch it, check it against the recorded commands, or map it."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from mazebot.algorithms.user.loading import is_user_algorithm
from mazebot.bags.source import EXPECT, TOLERANCE, BagSource
from mazebot.briefing.run_options import JSON, PATIENCE, RECORD, SAVE_MAP, SPEED, STORAGE, WATCHING
from mazebot.cli.console import NOT_SOLVED, SOLVED
from mazebot.cli.flags import add_flags, add_positional, opens_window, report
from mazebot.config.options import options_of
from mazebot.core.errors import BadInputError, tell
from mazebot.core.outcome import Outcome
from mazebot.system import progress
from mazebot.system.shell import command_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from mazebot.bags.replay import Replay
    from mazebot.bags.replay_result import ReplayResult

_SPEED = SPEED._replace(default=WATCHING)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    bag, *others = options_of(BagSource).values()
    add_positional(parser, bag, is_needed=True)
    add_flags(parser, *others)
    add("--check", action="store_true", help="exit 1 at the first command that is not as recorded")
    add_flags(parser, EXPECT, TOLERANCE, PATIENCE)
    add("--headless", action="store_true", help="open no window")
    add_flags(parser, SAVE_MAP._replace(name="map"), RECORD, STORAGE, _SPEED, JSON)


def execute(arguments: argparse.Namespace) -> int:
    from mazebot.bags.recording import recording_to
    from mazebot.bags.replay import Replay
    from mazebot.briefing.map_files import require_map_name

    texts = vars(arguments)
    speed = _SPEED.read(texts)
    patience = PATIENCE.read(texts)
    is_checked = bool(arguments.check or arguments.expect)
    if arguments.map:
        require_map_name(arguments.map, arguments.robot, arguments.pilot_config)
    if is_checked and arguments.record:
        raise BadInputError("--check stops at a divergence, so it cannot go with --record")
    source = BagSource.from_texts(texts)
    note = command_of(["mazebot", "replay", arguments.bag])
    make_replay = partial(
        Replay,
        source,
        expect=EXPECT.read(texts) if is_checked else None,
        tolerance=TOLERANCE.read(texts),
        map_file=arguments.map,
        recording=recording_to(arguments.record, arguments.storage, note),
    )
    if not is_checked and opens_window(arguments):
        from mazebot.view import entry_points

        playback = entry_points.replay(source, make_replay, speed, patience)
        report(playback.result, as_json=arguments.json)
        if playback.was_stopped:
            tell("it was stopped before the end")
            return NOT_SOLVED
        return SOLVED

    with progress.shown("replaying"):
        if is_user_algorithm(source.algorithm or ""):
            result, advice = _replay_in_worker(make_replay, patience)
        else:
            result, advice = _replay(make_replay)
    if result.events and not (is_checked or arguments.json):
        print(*result.events, sep="\n")
    report(result, as_json=arguments.json)
    if not (is_checked and result.divergence):
        return SOLVED
    if arguments.json:
        tell(str(result.divergence))
    if advice:
        tell(advice)
    return NOT_SOLVED


def _replay(make_replay: "Callable[[], Replay]") -> tuple["ReplayResult", str]:
    replay = make_replay()
    result = replay.finish()
    verdict = replay.pilot.verdict
    if verdict and verdict.outcome is Outcome.FAULT:
        tell(f"the replayed pilot has a fault: {verdict.reason}")
    return result, replay.advice


def _replay_in_worker(
    make_replay: "Callable[[], Replay]", patience: float
) -> tuple["ReplayResult", str]:
    from mazebot.system.worker import WorkerError, supervised

    try:
        return supervised(_replay, make_replay, patience=patience)
    except WorkerError as error:
        raise BadInputError(f"the algorithm could not be replayed: {error}") from None
