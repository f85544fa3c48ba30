"""Notice that a user's program sends no commands, and find the likely cause."""

import time

from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot_ros.common import topics
from mazebot_ros.common.node import MazeNode
from mazebot_ros.common.wheels import TYPES

_TO_START = 10.0  # s that a program may take to load, at least


class CommandWatch:
    """A watch on `cmd_vel`, which may be silent for `patience` seconds on the wall clock."""

    def __init__(self, node: MazeNode, patience: float) -> None:
        self._node = node
        self._patience = patience
        self._since: float | None = None
        self._has_heard = False

    def hear(self) -> None:
        self._since = time.monotonic()
        self._has_heard = True

    def verdict(self) -> Verdict | None:
        """Return a fault if the silence has lasted too long. It is timed from the first call."""
        self._since = self._since or time.monotonic()
        allowed = self._patience if self._has_heard else max(self._patience, _TO_START)
        if time.monotonic() - self._since < allowed:
            return None
        topic = self._node.resolve_topic_name(topics.CMD_VEL)
        if self._has_heard:
            return Verdict(
                Outcome.FAULT, Cause.PROGRAM_HUNG, f"it hung: nothing on {topic} for {allowed:g} s"
            )
        reason = f"it never published on {topic} in {allowed:g} s; {self._cause(topic)}"
        return Verdict(Outcome.FAULT, Cause.PROGRAM_HUNG, reason)

    def _cause(self, topic: str) -> str:
        node = self._node
        if node.count_publishers(topic):
            listeners = node.get_subscriptions_info_by_topic(node.resolve_topic_name("scan"))
            if any(not one.node_name.startswith("maze_") for one in listeners):
                return "it has a publisher, and listens to the scans: does it spin?"
            return "it has a publisher, but does not listen to scan"
        others = [
            name
            for name, types in node.get_topic_names_and_types()
            if TYPES.keys() & types and "/maze/" not in name and node.count_publishers(name)
        ]
        return f"it publishes on {' and '.join(others)}" if others else "it has no publisher there"
