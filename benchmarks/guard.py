"""The processor time that `maze_guard` takes, against that of an earlier commit in the same run.

python benchmarks/guard.py [--against COMMIT] [--seconds S] [--lidar NAME]

Each guard stands between its own release's solver and simulator, which run in real time and on the
wall clock, as a robot's do. The two robots drive the same maze at once, in two ROS domains.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil
from earlier import RELEASED, REPOSITORY, source_at

from mazebot.node_plans import on_this_machine

TARGET = 0.5
WARM_UP = 12.0  # s for the nodes to start and find each other


def start_robot(source: Path, domain: int, lidar: str, cleanup: ExitStack) -> psutil.Process:
    """Gives the guard's process."""
    environment = on_this_machine(os.environ) | {
        "ROS_DOMAIN_ID": str(domain),
        "PYTHONPATH": os.pathsep.join(str(source / part) for part in ("game", "ros2_ws/src")),
        "MAZEBOT_DATA": cleanup.enter_context(tempfile.TemporaryDirectory()),
    }
    nodes = {
        "maze_sim": ["-p", f"lidar:={lidar}", "-p", "maze:=spiral"],
        "maze_solver": ["-r", "cmd_vel:=maze/cmd_auto"],
        "maze_guard": [],
    }
    for name, words in nodes.items():
        command = [sys.executable, "-m", f"mazebot_ros.{name}", "--ros-args", *words]
        process = cleanup.enter_context(subprocess.Popen(command, env=environment))
        cleanup.callback(process.terminate)
    return psutil.Process(process.pid)


def processor_time(process: psutil.Process) -> float:
    """Of all its threads, those of DDS too."""
    times = process.cpu_times()
    return times.user + times.system


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default=RELEASED, metavar="COMMIT")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--lidar", default="lds-02")
    arguments = parser.parse_args()
    with ExitStack() as cleanup:
        earlier = cleanup.enter_context(source_at(arguments.against))
        guards = [
            start_robot(source, 1 + (os.getpid() + number) % 100, arguments.lidar, cleanup)
            for number, source in enumerate((earlier, REPOSITORY))
        ]
        time.sleep(WARM_UP)
        before = [processor_time(guard) for guard in guards]
        time.sleep(arguments.seconds)
        then, now = (
            (processor_time(guard) - start) / arguments.seconds
            for guard, start in zip(guards, before, strict=True)
        )
    print(f"The guard takes {now:.1%} of a core, and at {arguments.against} {then:.1%}.")
    print(f"That is {now / then:.2f} of it; the target is {TARGET}.")
    return int(now / then > TARGET)


if __name__ == "__main__":
    raise SystemExit(main())
