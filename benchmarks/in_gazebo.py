"""How often the robot gets out of the seeded 6x6 mazes in Gazebo, judged by Gazebo's true pose.

python benchmarks/in_gazebo.py [--first-seed N] [--mazes N] [--robot NAME]
"""

import argparse
import subprocess
import sys

from mazebot.core.outcome import Outcome
from mazebot.sim.referee import RunResult
from mazebot.sim.samples import case

ESCAPES = 19 / 20


def drive(seed: int, robot: str) -> bool:
    settings = case(seed, ("pledge", "tremaux")[seed // 2 % 2], robot)
    names = ("algorithm", "robot", "seed", "shape", "cell_size", "room", "start")
    options = [
        f"--{name.replace('_', '-')}={str(value).strip('()').replace(' ', '')}"
        for name in names
        if (value := getattr(settings, name)) is not None
    ]
    command = [sys.executable, "-m", "mazebot", "run", "--backend=gazebo", "--headless", "--json"]
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    if not done.stdout:
        raise SystemExit(done.stderr)
    result = RunResult.from_json(done.stdout)
    pace = result.sim_time / result.wall_time
    print(" ", *options, f"\n    {result}; {pace:.1f} times real time", flush=True)
    return result.outcome is Outcome.SOLVED and not result.contacts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=3000)
    parser.add_argument("--mazes", type=int, default=20)
    parser.add_argument("--robot", default="burger")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.mazes)
    clean = sum(drive(seed, arguments.robot) for seed in seeds)
    print(f"{clean} of {len(seeds)} out without contact")
    return 0 if clean >= ESCAPES * len(seeds) else 1


if __name__ == "__main__":
    raise SystemExit(main())
