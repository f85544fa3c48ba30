"""Whether A* gives the shortest lengths that a Moving AI scenario file publishes."""

import math
import sys
from pathlib import Path

from measuring import Targets, parser_for

import mazebot


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("map", help="a file such as arena.map")
    parser.add_argument("scenarios", type=Path, help="a file such as arena.map.scen")
    arguments = parser.parse_args()
    maze = mazebot.load(arguments.map)
    lines = arguments.scenarios.read_text().splitlines()[1:]
    agreeing = 0
    for line in lines:
        x, y, to_x, to_y, length = map(float, line.split()[-5:])
        cost = mazebot.solve(maze, "a-star", start=(x, y), goal=(to_x, to_y), diagonal=True).cost
        if math.isclose(cost or 0, length, rel_tol=1e-5):  # the file rounds them
            agreeing += 1
    print(f"{agreeing} of {len(lines)} lengths agree")
    targets = Targets()
    targets.check(agreeing == len(lines), "every length agrees")
    return targets.report()


if __name__ == "__main__":
    sys.exit(main())
