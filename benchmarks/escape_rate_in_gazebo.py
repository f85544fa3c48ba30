"""How often a run ends rightly in Gazebo, judged by Gazebo's true pose.

The robot starts inside seeded 6x6 mazes, and then at the entrance of the classroom suite's mazes.
"""

import subprocess
import sys

from measuring import Targets, add_seeds, parser_for, seeds_of

from mazebot.core.outcome import Outcome
from mazebot.sim import classroom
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


def classroom_flags_of(seed: int, robot: str) -> list[str]:
    algorithm = ALGORITHMS[seed % len(ALGORITHMS)]
    return [classroom.NAME, f"--algorithm={algorithm}", f"--robot={robot}", f"--seed={seed}"]


def is_right(flags: list[str], *, has_exit: bool = True) -> bool:
    """Print a run's result, and return whether it has the true verdict and no contact."""
    command = [sys.executable, "-m", "mazebot", "run", "--backend=gazebo", "--headless", "--json"]
    done = subprocess.run([*command, *flags], capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    result = RunResult.from_json(done.stdout)
    print(" ", *flags, f"\n    {result}", flush=True)
    if result.wall_time:
        print(f"    {result.sim_time / result.wall_time:.1f} times real time", flush=True)
    is_true_no_exit = result.outcome is Outcome.NO_EXIT and not has_exit
    return (result.outcome is Outcome.SOLVED or is_true_no_exit) and not result.contacts


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=3000, count=20)
    parser.add_argument("--classroom-seeds", type=int, default=10, help="how many of classroom")
    parser.add_argument("--robot", default="burger", help="its name or its profile")
    arguments = parser.parse_args()
    seeds = seeds_of(arguments)
    clean = sum(is_right(flags_of(seed, arguments.robot)) for seed in seeds)
    print(f"{clean} of {len(seeds)} out without contact")
    rooms = range(arguments.first_seed, arguments.first_seed + arguments.classroom_seeds)
    right = sum(
        is_right(classroom_flags_of(seed, arguments.robot), has_exit=classroom.has_exit(seed))
        for seed in rooms
    )
    print(f"{right} of {len(rooms)} right in classroom, without contact")
    targets = Targets()
    target = f"{LEAST_SUCCESS_RATE:.0%} successes"
    targets.check(clean >= LEAST_SUCCESS_RATE * len(seeds), target)
    targets.check(right >= LEAST_SUCCESS_RATE * len(rooms), f"{target} in classroom")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
