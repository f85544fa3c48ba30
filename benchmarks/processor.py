"""The processor time of a simulated second in the suite, against the release's in the same run.

python benchmarks/processor.py [FIRST SEED]
"""

import json
import os
import subprocess
import sys
from collections import defaultdict

from earlier import RELEASED, REPOSITORY, source_at

from mazebot.sim.suite import robot_and_lidar_of

FIRST_SEED, SEEDS, LONGEST = 73000, 21, 150  # the last in s
TARGET, MOST_MEMORY = 0.8, 300  # a ratio, and MB
WALKERS = ("pledge", "tremaux", "explorer")

# It uses only the public interface, so that any release can run it.
_RUNS = """
import json, resource, sys, time, mazebot
mazebot.run(max_time=1)  # loads the libraries
for options in json.loads(sys.argv[1]):
    began = time.process_time()
    seconds = mazebot.run("suite-exits", **options).sim_time
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(options["lidar"], time.process_time() - began, seconds, peak)
"""


def main() -> int:
    first = int(sys.argv[1]) if sys.argv[1:] else FIRST_SEED
    runs = [
        dict(zip(("robot", "lidar"), robot_and_lidar_of(seed), strict=True))
        | {"algorithm": WALKERS[seed % 3], "seed": seed, "max_time": LONGEST}
        for seed in range(first, first + SEEDS)
    ]
    with source_at(RELEASED) as released:
        both = [
            subprocess.Popen(
                [sys.executable, "-c", _RUNS, json.dumps(runs)],
                env=os.environ | {"PYTHONPATH": str(source / "game")},
                stdout=subprocess.PIPE,
                text=True,
            )
            for source in (REPOSITORY, released)
        ]
        now, then = ([line.split() for line in one.communicate()[0].splitlines()] for one in both)
    costs, before = costs_of(now), costs_of(then)
    for lidar, cost in sorted(costs.items()):
        print(f"{lidar}: {cost:.1f} ms a second, {cost / before[lidar]:.2f} of that at {RELEASED}")
    peak = float(now[-1][-1])
    print(f"At most {peak:.0f} MB")
    return costs["all"] > TARGET * before["all"] or peak > MOST_MEMORY


def costs_of(rows: list[list[str]]) -> dict[str, float]:
    """In ms for each simulated second, by lidar and for all."""
    sums: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for lidar, processor, simulated, _ in rows:
        for name in (lidar, "all"):
            sums[name][0] += float(processor)
            sums[name][1] += float(simulated)
    return {name: 1000 * processor / simulated for name, (processor, simulated) in sums.items()}


if __name__ == "__main__":
    sys.exit(main())
