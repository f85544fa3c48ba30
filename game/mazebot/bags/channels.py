"""Find the robot's topics among all those in a bag."""

import posixpath
from collections.abc import Collection

from mazebot.bags import topics
from mazebot.bags.topics import BagTopic
from mazebot.core.errors import BadInputError

RECORD_AGAIN = "record again with ros2 bag record /scan /odom /tf_static"

# The command topics in order of preference: the one nearest to the pilot comes first.
_COMMANDS = [
    BagTopic(name, usual.type)
    for name in ("/maze/cmd_auto", topics.CMD_VEL.name, "/cmd_vel_unstamped")
    for usual in (topics.CMD_VEL, topics.CMD_VEL_UNSTAMPED)
]
_MOST_NAMED = 12  # topics that an error message lists


class Channels:
    """The topics of a bag that hold the robot's scans, odometry, commands and settings."""

    def __init__(self, held: Collection[BagTopic], scan: str | None, odom: str | None) -> None:
        """Choose among `held`, the topics that have messages. `scan` and `odom` name a choice."""
        self._held = held
        self.scans = self._choose(topics.SCAN, scan)
        self.odometry = self._choose_odometry(odom)
        # Robots in namespaces may share /tf.
        own = [topic for topic in (self.scans, self.odometry) if topic != topics.TF]
        folders = [posixpath.dirname(f"/{topic.name.lstrip('/')}") for topic in own]
        self._namespace = posixpath.commonpath(folders).rstrip("/")
        self.commands = next(filter(None, map(self._find, _COMMANDS)), None)
        self.settings = self._find(topics.SETTINGS)
        self.status = self._find(topics.STATUS)
        self.guard = self._find(topics.GUARD)
        self.referee = self._find(topics.REFEREE)
        self.driver = self._find(topics.DRIVER)
        self.bumper = self._find(topics.BUMPER)
        self.mission = self._find(topics.MISSION)
        self.put_down = self._find(topics.PUT_DOWN)
        self.hazards = self._find(topics.HAZARDS)
        # The robot's own topic comes last, so that it wins if another robot has the same frames.
        self.joints = [
            topic
            for usual in (topics.TF, topics.TF_STATIC)
            for topic in dict.fromkeys((usual, self._find(usual)))
            if topic
        ]

    @property
    def has_odometry_on_tf(self) -> bool:
        return self.odometry.type == topics.TF.type

    @property
    def of_mazebot(self) -> list[BagTopic | None]:
        """The topics that only mazebot records. One that the bag lacks is None."""
        return [
            self.settings,
            self.status,
            self.guard,
            self.referee,
            self.driver,
            self.bumper,
            self.mission,
            self.put_down,
            self.hazards,
        ]

    def _find(self, usual: BagTopic) -> BagTopic | None:
        topic = BagTopic(self._namespace + usual.name, usual.type)
        return topic if topic in self._held else None

    def _choose_odometry(self, asked: str | None) -> BagTopic:
        """The topic beside the scans, or the only one, or else the transforms."""
        folder = posixpath.dirname(self.scans.name).rstrip("/")
        beside = BagTopic(folder + topics.ODOM.name, topics.ODOM.type)
        if not asked and beside in self._held:
            return beside
        if not asked and not any(topic.type == topics.ODOM.type for topic in self._held):
            for on_tf in (BagTopic(folder + topics.TF.name, topics.TF.type), topics.TF):
                if on_tf in self._held:
                    return on_tf
        return self._choose(topics.ODOM, asked)

    def _choose(self, usual: BagTopic, asked: str | None) -> BagTopic:
        kind = usual.type.rpartition("/")[2]
        option = usual.name.lstrip("/")
        found = sorted(topic for topic in self._held if topic.type == usual.type)
        names = ", ".join(topic.name for topic in found)
        if not found:
            others = ", ".join(sorted(topic.name for topic in self._held)[:_MOST_NAMED])
            raise BadInputError(
                f"it holds no {'scans' if usual is topics.SCAN else 'odometry'}: no topic has "
                f"{kind} messages (it has {others or 'no messages at all'}); {RECORD_AGAIN}"
            )
        if asked:
            found = [topic for topic in found if topic.name.lstrip("/") == asked.lstrip("/")]
            if not found:
                raise BadInputError(f"it has no {kind} on {asked}; choose from {names}")
        if len(found) > 1:
            raise BadInputError(
                f"it has several {option} topics ({names}); choose one with --{option}"
            )
        return found[0]
