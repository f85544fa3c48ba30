"""The processor time that each generator takes for a large maze, and the memory."""

import math
import sys
from functools import partial

from measuring import Targets, growth_of, in_new_process, parser_for, peak_memory, seconds_of

import mazebot
from mazebot.maze.generate.carving import GENERATORS

ROUNDS = 5
MOST_KRUSKAL_TIME = 2.0  # s
MOST_GROWTH = 15  # in time, for ten times the cells
MOST_MEMORY = 500  # MB


def generate(generator: str, side: int) -> None:
    mazebot.generate(side, side, generator=generator)


def memory_to_generate_and_solve(side: int) -> float:
    mazebot.solve(mazebot.generate(side, side, generator="kruskal"), "wave")
    return peak_memory()


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--side", type=int, default=1000, help="cells")
    side = parser.parse_args().side
    for name in GENERATORS:
        generate(name, 10)  # loads the libraries
        print(f"{name}: {seconds_of(partial(generate, name, side)):.2f} s", flush=True)
    small = partial(generate, "kruskal", round(side / math.sqrt(10)))
    growth = growth_of(small, partial(generate, "kruskal", side), ROUNDS)
    print(f"kruskal, the median of {ROUNDS} rounds: {growth}")
    memory = in_new_process(memory_to_generate_and_solve, side)
    print(f"Generating by kruskal and solving peaks at {memory:.0f} MB")
    targets = Targets()
    targets.check(growth.seconds < MOST_KRUSKAL_TIME, f"kruskal under {MOST_KRUSKAL_TIME:g} s")
    targets.check(growth.ratio <= MOST_GROWTH, f"a growth of at most {MOST_GROWTH}")
    targets.check(memory < MOST_MEMORY, f"under {MOST_MEMORY} MB")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
