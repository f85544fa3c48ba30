"""Which bag to replay, and how. It loads no library."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from mazebot.bags import require_rosbags
from mazebot.errors import BadInputError
from mazebot.robot.profiles import CHOICES
from mazebot.solvers.catalogue import DEFAULT_ALGORITHM, robot_algorithm_named
from mazebot.text_files import FilePath

if TYPE_CHECKING:
    from mazebot.bags.bag import Bag

# As text, for the command line, the nodes and the launch file: each one's form and meaning.
SOURCE_OPTIONS = {
    "bag": ("BAG", "a rosbag's folder, or one .mcap or .db3 file"),
    "algorithm": ("NAME", f"none: the recorded one, or else {DEFAULT_ALGORITHM}"),
    "robot": ("NAME", f"{CHOICES}; none: the recorded one, or else burger"),
    "scan": ("TOPIC", "where the bag has several scan topics"),
    "odom": ("TOPIC", "where the bag has several odometry topics"),
}


class BagSource(NamedTuple):
    bag: FilePath
    algorithm: str | None = None
    robot: str | None = None
    scan: str | None = None
    odom: str | None = None

    def open(self, tell: Callable[[str], object]) -> "Bag":
        """`tell` hears of whatever had to be assumed or left out."""
        require_rosbags()
        from mazebot.bags.bag import Bag

        if self.algorithm:
            robot_algorithm_named(self.algorithm)
        return Bag(self, tell)


def source_from(texts: Mapping[str, str]) -> BagSource:
    """An empty text stands for the default."""
    if not texts["bag"]:
        raise BadInputError("name the bag to replay")
    return BagSource(texts["bag"], *(texts[name] or None for name in BagSource._fields[1:]))
