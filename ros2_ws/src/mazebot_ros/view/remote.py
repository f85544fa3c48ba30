"""What the window can ask of the other nodes. `remote_control.py` does it over ROS."""

from typing import Protocol

from mazebot.robot.signals import Command

# The nodes whose parameters can be set
SOLVER = "maze_solver"
SIMULATOR = "maze_sim"


class Remote(Protocol):
    """A sender of requests that never waits for an answer."""

    def has(self, name: str) -> bool:
        """Whether that service or node is there."""

    def has_guard(self) -> bool: ...

    def call(self, service: str, *later: str) -> None:
        """Call each service in turn, and stop at the first that fails."""

    def set(self, node: str, **values: str | float) -> None: ...

    def drop_waiting(self) -> None:
        """Forget the requests that still wait for their service to appear."""

    def steer(self, command: Command) -> None:
        """Send a player's command to the guard."""
