"""The options of a replay."""

from typing import Annotated, NamedTuple

from mazebot.briefing.run_options import ALGORITHM, PILOT_CONFIG, ROBOT
from mazebot.config.options import Option, Texts, values_for
from mazebot.core.errors import BadInputError
from mazebot.system.text_files import FilePath

_RECORDED = "default: as recorded"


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
