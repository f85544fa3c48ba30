"""The processor time of one simulated second in the suite, for each lidar, and the memory."""

import sys
import time
from collections import defaultdict

from measuring import Targets, add_seeds, parser_for, peak_memory, seeds_of

import mazebot
from mazebot.sim.suite import robot_and_lidar_of

ALGORITHMS = ("pledge", "tremaux", "explorer")
LONGEST_RUN = 150  # s
MOST_MEMORY = 300  # MB


def main() -> int:
    parser = parser_for(__doc__)
    add_seeds(parser, first=73000, count=21)
    seeds = seeds_of(parser.parse_args())
    mazebot.run(max_time=1)  # loads the libraries
    processor_time = defaultdict[str, float](float)  # s, by lidar
    simulated_time = defaultdict[str, float](float)
    for seed in seeds:
        robot, lidar = robot_and_lidar_of(seed)
        algorithm = ALGORITHMS[seed % len(ALGORITHMS)]
        began = time.process_time()
        result = mazebot.run(
            "suite-exits", algorithm, robot=robot, lidar=lidar, seed=seed, max_time=LONGEST_RUN
        )
        took = time.process_time() - began
        for name in (lidar, "all"):
            processor_time[name] += took
            simulated_time[name] += result.sim_time
    for name in sorted(processor_time):
        cost = 1000 * processor_time[name] / simulated_time[name]
        print(f"{name}: {cost:.1f} ms for each simulated second")
    print(f"At most {peak_memory():.0f} MB")
    targets = Targets()
    targets.check(peak_memory() < MOST_MEMORY, f"under {MOST_MEMORY} MB")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
