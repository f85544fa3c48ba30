"""Whether A* gives the optimal lengths that a Moving AI scenario file publishes.

python benchmarks/moving_ai.py FILE.map FILE.scen
"""

import math
import sys
from pathlib import Path

import mazebot


def main() -> int:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    maze, lines = mazebot.load(sys.argv[1]), Path(sys.argv[2]).read_text().splitlines()[1:]
    agreeing = 0
    for line in lines:
        x, y, to_x, to_y, length = map(float, line.split()[-5:])
        cost = mazebot.solve(maze, "a-star", start=(x, y), goal=(to_x, to_y), diagonal=True).cost
        agreeing += math.isclose(cost or 0, length, rel_tol=1e-5)  # the file rounds them
    print(f"{agreeing} of {len(lines)} lengths agree")
    return agreeing != len(lines)


if __name__ == "__main__":
    sys.exit(main())
