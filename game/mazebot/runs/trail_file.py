"""The file in which a simulator over ROS leaves what it saw of a run, beside the result."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mazebot.core.geometry import Pose
from mazebot.robot.signals import Command


class Moment(NamedTuple):
    """Where the robot truly was at one time, and the command that it had last been sent."""

    time: float  # s, on the run's clock
    pose: Pose
    command: Command
    contacts: int  # so far


class TrailFile(NamedTuple):
    """The robot's true way, its contacts, and the traps that its driver fell into."""

    trail: list[complex]  # m, on the floor
    touches: list[complex]
    moments: Sequence[Moment] = ()
    traps: Sequence[str] = ()  # in words

    def to_json(self) -> str:
        places = {"trail": _as_pairs(self.trail), "touches": _as_pairs(self.touches)}
        return json.dumps(self._asdict() | places)

    @classmethod
    def from_json(cls, text: str) -> "TrailFile":
        values = json.loads(text)
        return cls(
            trail=[complex(x, y) for x, y in values["trail"]],
            touches=[complex(x, y) for x, y in values["touches"]],
            moments=[
                Moment(time, Pose(*pose), Command(*command), contacts)
                for time, pose, command, contacts in values["moments"]
            ],
            traps=values["traps"],
        )


def _as_pairs(points: Iterable[complex]) -> list[list[float]]:
    return [[point.real, point.imag] for point in points]
