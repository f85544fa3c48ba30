"""How often the robot gets out of seeded 6x6 mazes in Gazebo, judged by Gazebo's true pose."""

import subprocess
import sys

from measuring import Targets, add_seeds, parser_for, seeds_of

from mazebot.core.outcome import Outcome
from mazebot.sim.referee import RunResult
from mazebot.sim.samples import case

ALGORITHMS = ("pledge", "tremaux")
LEAST_SUCCESS_RATE = 0.95
OPTIONS = ("algorithm", "robot", "seed", "shape", "cell_size", "room", "start")


def flags_of(seed: int, robot: str) -> list[str]:
    # Every second seed has a room, so each algorithm gets two seeds in turn.
    settings = case(seed, ALGORITHMS[seed // 2 % len(ALGORITHMS)], robot)
    flags = []
    for name in OPTIONS:
        value = getattr(settings, name)
        if isinstance(value, tuple):
            value = ",".join(map(str, value))
        if value is not None:
            flags.append(f"--{name.replace('_', '-')}={value}")
    return flags


def escapes(seed: int, robot: str) -> bool:
    """Print a run's result, and return whether it got out without a contact."""
    flags = flags_of(seed, robot)
    command = [sys.executable, "-m", "mazebot", "run", "--backend=gazebo", "--headless", "--json"]
    done = subprocess.run([*command, *flags], capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    result = RunResult.from_json(done.stdout)
    print(" ", *flags, f"\n    {result}", flush=True)
    if result.wall_time:
        print(f"    {result.sim_time / result.wall_time:.1f} times real time", flush=True)
    return result.outcome is Outcome.SOLVED and not result.contacts


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=3000, count=20)
    parser.add_argument("--robot", default="burger", help="its name or its profile")
    arguments = parser.parse_args()
    seeds = seeds_of(arguments)
    clean = sum(escapes(seed, arguments.robot) for seed in seeds)
    print(f"{clean} of {len(seeds)} out without contact")
    targets = Targets()
    targets.check(clean >= LEAST_SUCCESS_RATE * len(seeds), f"{LEAST_SUCCESS_RATE:.0%} successes")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
