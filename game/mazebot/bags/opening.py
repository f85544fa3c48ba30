"""Open a bag to read or to write. `rosbags` is imported only then, as a ROS install may lack it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mazebot.algorithms.registry import robot_algorithm_named
from mazebot.bags import require_rosbags
from mazebot.bags.recording import Recording
from mazebot.bags.source import BagSource
from mazebot.pilot.inputs import Log

if TYPE_CHECKING:
    from mazebot.bags.bag import Bag


def open_bag(source: BagSource, tell: Callable[[str], object]) -> "Bag":
    """Open a bag to read. `tell` is given a message for anything that is assumed or left out."""
    require_rosbags()
    from mazebot.bags.bag import Bag

    if source.algorithm:
        robot_algorithm_named(source.algorithm)
    return Bag(source, tell)


def start_recording(recording: Recording | None, tell: Callable[[str], object]) -> Log | None:
    """Start a recording, if one is wanted.

    If the disk fills, `tell` is called and the run goes on.
    """
    if recording is None:
        return None
    from mazebot.bags.recorder import Recorder

    return Recorder(recording, tell)
