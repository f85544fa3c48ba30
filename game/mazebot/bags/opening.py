"""Open a bag to read or to write. `rosbags` is imported only then, as a ROS install may lack it."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.bags import require_rosbags
from mazebot.bags.recording import Recording
from mazebot.bags.run_note import RunOptions, read_note
from mazebot.bags.source import BagSource
from mazebot.core.errors import BadInputError, tell
from mazebot.pilot.inputs import Log
from mazebot.system.text_files import FilePath

if TYPE_CHECKING:
    from mazebot.bags.bag import Bag


def open_bag(source: BagSource, tell: Callable[[str], object]) -> "Bag":
    """Open a bag to read. `tell` is given a message for anything that is assumed or left out."""
    require_rosbags()
    from mazebot.bags.bag import Bag

    if source.algorithm:
        robot_algorithm_named(source.algorithm)
    return Bag(source, tell)


def options_recorded_in(path: FilePath, algorithm: str | None) -> RunOptions:
    """Return the options of the simulated run in a bag. A user's file must be given again."""
    with closing(open_bag(BagSource(path, algorithm), tell)) as bag:
        options = read_note(bag.made_by.note, path) if bag.made_by else None
    if options is None:
        raise BadInputError(f"{path}: it does not hold the options of a simulated run")
    # The note is not trusted to name code to run. The bag has checked its briefing's algorithm.
    return options._replace(texts=options.texts | {"algorithm": bag.briefing.algorithm})


def start_recording(recording: Recording | None, tell: Callable[[str], object]) -> Log | None:
    """Start a recording, if one is wanted.

    If the disk fills, `tell` is called and the run goes on.
    """
    if recording is None:
        return None
    from mazebot.bags.recorder import Recorder

    return Recorder(recording, tell)
