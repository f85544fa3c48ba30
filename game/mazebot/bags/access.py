"""Open a bag to read or to write. Only then is rosbags loaded, which a ROS install may lack."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from mazebot.bags import require_rosbags
from mazebot.bags.recording import Recording
from mazebot.bags.source import BagSource
from mazebot.pilot.inputs import Log
from mazebot.solvers.catalogue import robot_algorithm_named

if TYPE_CHECKING:
    from mazebot.bags.bag import Bag


def open_bag(source: BagSource, tell: Callable[[str], object]) -> "Bag":
    """`tell` is called with whatever had to be assumed or left out."""
    require_rosbags()
    from mazebot.bags.bag import Bag

    if source.algorithm:
        robot_algorithm_named(source.algorithm)
    return Bag(source, tell)


def start_recording(recording: Recording | None, tell: Callable[[str], object]) -> Log | None:
    """`tell` is called if the disk fills. The run then goes on."""
    if recording is None:
        return None
    from mazebot.bags.recorder import Recorder

    return Recorder(recording, tell)
