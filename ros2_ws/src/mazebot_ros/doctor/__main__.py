"""The node behind `mazebot doctor`."""

import json
import sys
import textwrap
import time
from functools import partial
from typing import Any

from mazebot.briefing.run_options import JSON
from mazebot_ros.common import parameters, topics
from mazebot_ros.common.base_reports import BaseReports
from mazebot_ros.common.node import MazeNode, run_node
from mazebot_ros.common.wheels import TYPES
from mazebot_ros.doctor.checks import PROBLEM, Checks, Finding, Received

_LOOK_EVERY = 0.2  # s
_LISTEN_FOR = 5.0  # s; over Wi-Fi, discovery alone can take two or three


class Doctor(MazeNode):
    """A node that listens for a few seconds and prints its findings. It sends no command."""

    def __init__(self) -> None:
        super().__init__("_mazebot_doctor")
        self._as_json = parameters.read(self, JSON)
        self.checks = Checks(self, BaseReports(self))
        for topic in (topics.SCAN, topics.ODOM, topics.GUARD, topics.STATUS, topics.SETUP):
            topic.subscribe(self, partial(self._on_message, topic.name))
        self._finding_driver = self.every(_LOOK_EVERY, self._listen_to_driver)
        self.exit_status = 1
        self.every(_LISTEN_FOR, self._conclude)

    def _listen_to_driver(self) -> None:
        """Subscribe to `cmd_vel` once it has a publisher, as only then is its type known."""
        senders = self.get_publishers_info_by_topic(self.resolve_topic_name(topics.CMD_VEL))
        if types := [TYPES[one.topic_type] for one in senders if one.topic_type in TYPES]:
            commands = topics.Topic(topics.CMD_VEL, types[0])
            commands.subscribe(self, partial(self._on_message, commands.name))
            self._finding_driver.cancel()

    def _on_message(self, topic: str, message: Any) -> None:
        self.checks.received[topic].append(Received(message, time.time()))

    def _conclude(self) -> None:
        findings = list(self.checks.findings())
        problems = sum(finding.level == PROBLEM for finding in findings)
        if self._as_json:
            print(json.dumps({"ready": not problems, "findings": [f._asdict() for f in findings]}))
        else:
            print(*map(_as_text, findings), sep="\n")
            print(f"\n{problems} to put right." if problems else "\nThe robot is ready.")
        self.exit_status = 1 if problems else 0
        self.is_done = True


def _as_text(finding: Finding) -> str:
    level = finding.level.upper() if finding.level == PROBLEM else finding.level
    text = f"{level:8} {finding.check:10} {finding.what}"
    indent = " " * 20
    remedy = textwrap.wrap(
        finding.remedy, 100, initial_indent=f"{indent}-> ", subsequent_indent=f"{indent}   "
    )
    return "\n".join([text, *remedy])


if __name__ == "__main__":
    sys.exit(run_node(Doctor))
