"""Find Gazebo, and a Python that can talk to it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mazebot.core.errors import BadInputError

RELAY = Path(__file__).with_name("relay.py")

_HOW_TO_GET_IT = (
    "run `make gazebo` in the mazebot folder to get it from conda-forge, "
    "or on ROS 2 Jazzy or later install ros-$ROS_DISTRO-ros-gz"
)


@dataclass(frozen=True)
class Gazebo:
    """An installation of Gazebo on this computer."""

    program: Path
    # True if it is in Python's environment. `ros_gz_bridge` is built for the system's Gazebo only.
    is_beside_python: bool

    @classmethod
    def find(cls) -> "Gazebo":
        """Find `gz` in Python's environment, where `make gazebo` puts it, or else on the PATH.

        If Python's environment is /usr, a Gazebo there counts as the system's.
        """
        own = os.pathsep.join(str(Path(sys.prefix, folder)) for folder in ("gazebo/bin", "bin"))
        beside = shutil.which("gz", path=own) if sys.prefix != "/usr" else None
        program = beside or shutil.which("gz")
        if program is None:
            raise BadInputError(f"Gazebo is not installed: {_HOW_TO_GET_IT}")
        gazebo = cls(Path(program), beside is not None)
        if not gazebo._output_of([program, "sim", "--versions"])[:1].isdigit():
            raise BadInputError(f"{program} is not Gazebo Harmonic or later: {_HOW_TO_GET_IT}")
        return gazebo

    def environment(self, inherited: Mapping[str, str]) -> dict[str, str]:
        """Return the environment variables to run it with.

        If it is in a conda environment, they include what activating that environment would set.
        """
        prefix = self.program.parents[1]
        environment = dict(inherited)
        environment["PATH"] = f"{self.program.parent}{os.pathsep}{inherited.get('PATH', '')}"
        ogre = prefix / "lib" / "OGRE-Next"
        if ogre.is_dir():
            environment.setdefault("OGRE2_RESOURCE_PATH", str(ogre))
        # The rclpy wheels restart any Python that loads them. That would abort Gazebo's own Python.
        return environment | {"_ROS_WHEELS_BOOTSTRAP_COMPLETE": "1"}

    def python(self) -> str:
        """Return the path of a Python that has Gazebo's bindings, and so can run the relay."""
        for python in (str(self.program.with_name("python3")), sys.executable):
            if os.path.exists(python) and self._output_of([python, str(RELAY), "--check"]):
                return python
        raise BadInputError(
            f"{self.program} has neither ros_gz_bridge nor Python bindings for its transport: "
            + _HOW_TO_GET_IT
        )

    def _output_of(self, command: list[str]) -> str:
        environment = self.environment(os.environ)
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout


def ros_gz_bridge() -> Path | None:
    """Return the path of ROS's own bridge program, or None if it is not installed."""
    for prefix in os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep):
        program = Path(prefix, "lib/ros_gz_bridge/parameter_bridge")
        if prefix and program.exists():
            return program
    return None
