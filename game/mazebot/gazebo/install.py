"""Find Gazebo, and a Python that can talk to it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mazebot.errors import BadInputError

RELAY = Path(__file__).with_name("relay.py")

_HOW_TO_GET_IT = (
    "run `make gazebo` in the mazebot folder to get it from conda-forge, "
    "or on ROS 2 Jazzy or later install ros-$ROS_DISTRO-ros-gz"
)


@dataclass(frozen=True)
class Gazebo:
    program: Path
    is_beside_python: bool  # rather than the system's, which `ros_gz_bridge` was built for

    @classmethod
    def find(cls) -> "Gazebo":
        """`make gazebo` installs it inside the virtual environment. In /usr it is the system's."""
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
        """What activating its conda environment would set, if it is in one."""
        prefix, environment = self.program.parents[1], dict(inherited)
        environment["PATH"] = f"{self.program.parent}{os.pathsep}{inherited.get('PATH', '')}"
        if (ogre := prefix / "lib" / "OGRE-Next").is_dir():
            environment.setdefault("OGRE2_RESOURCE_PATH", str(ogre))
        # The rclpy wheels restart any Python that they are in, which aborts Gazebo's embedded one.
        return environment | {"_ROS_WHEELS_BOOTSTRAP_COMPLETE": "1"}

    def python(self) -> str:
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
    for prefix in os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep):
        if prefix and (program := Path(prefix, "lib/ros_gz_bridge/parameter_bridge")).exists():
            return program
    return None
