"""The options of a replay."""

from enum import Enum
from typing import Annotated, NamedTuple

from mazebot.briefing.run_options import ALGORITHM, PILOT_CONFIG, ROBOT
from mazebot.config.options import Option, Texts, values_for
from mazebot.core.errors import BadInputError, look_up
from mazebot.core.parsing import number
from mazebot.system.text_files import FilePath

_RECORDED = "default: as recorded"


class Expect(str, Enum):
    """What a check asks of the replayed commands."""

    SAME = "same"
    SAFE = "safe"

    def __str__(self) -> str:
        return self.value

    @classmethod
    def parse(cls, what: str, text: str) -> "Expect":
        return look_up(what, text, {expect.value: expect for expect in cls})


EXPECT = Option(
    "same|safe",
    "check that the commands are the same, or only that they are safe",
    Expect.parse,
    Expect.SAME,
    "expect",
)
TOLERANCE = Option("X", "allowed error in m/s and rad/s", number, 1e-6, "tolerance")
ACROSS_MACHINES = 1e-3  # the tolerance of `assert_replays`; a TurtleBot3 takes steps of 0.01


class BagSource(NamedTuple):
    """A bag to replay, with what the user wants changed from its recorded settings."""

    bag: Annotated[FilePath, Option("BAG", "a rosbag's folder, or one .mcap or .db3 file")]
    algorithm: Annotated[
        str | None, ALGORITHM.with_note(f"{_RECORDED}, or {ALGORITHM.default}")
    ] = None
    robot: Annotated[str | None, ROBOT.with_note(f"{_RECORDED}, or {ROBOT.default}")] = None
    scan: Annotated[str | None, Option("TOPIC", "the scan topic, if the bag has several")] = None
    odom: Annotated[str | None, Option("TOPIC", "the odometry topic, if the bag has several")] = (
        None
    )
    pilot_config: Annotated[FilePath | None, PILOT_CONFIG.with_note(_RECORDED)] = None

    @classmethod
    def from_texts(cls, texts: Texts) -> "BagSource":
        if not texts.get("bag"):
            raise BadInputError("name the bag to replay")
        return cls(**values_for(cls, texts))
