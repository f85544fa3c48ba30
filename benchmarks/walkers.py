"""How much faster the grid's walkers are than in release 0.3.0, and whether they walk the same.

python benchmarks/walkers.py [ALGORITHM...]
"""

import os
import subprocess
import sys
from pathlib import Path

from earlier import RELEASED, REPOSITORY, source_at

TIMES_AS_FAST = 3
SIDES = {
    "tremaux": 500,
    "ball-of-string": 500,
    "random-mouse": 100,
    "pledge": 500,
    "wall-left": 500,
    "explorer": 200,
    "flood-fill": 100,
}

_ONE_WALK = """
import mazebot, sys, time, zlib
name, side = sys.argv[1], int(sys.argv[2])
maze = mazebot.generate(side, side, generator="kruskal", seed=1).between((0, 0), (side - 1,) * 2)
times = []
for _ in range(2):
    began = time.process_time()
    walk = mazebot.solve(maze, name).walk
    times.append(time.process_time() - began)
print(min(times), len(walk), zlib.crc32(str(walk).encode()))
"""


def walked(source: Path, name: str) -> tuple[float, list[str]]:
    command = [sys.executable, "-c", _ONE_WALK, name, str(SIDES[name])]
    environment = os.environ | {"PYTHONPATH": str(source / "game")}
    seconds, *walk = subprocess.check_output(command, env=environment, text=True).split()
    return float(seconds), walk


def main() -> int:
    is_met = True
    with source_at(RELEASED) as released:
        for name in sys.argv[1:] or SIDES:
            (now, walk), (then, old_walk) = walked(REPOSITORY, name), walked(released, name)
            same = "the same" if walk == old_walk else "ANOTHER"
            print(f"{name}: {same} walk of {walk[0]} cells, {then / now:.1f} times as fast")
            is_met &= walk == old_walk and then / now >= TIMES_AS_FAST
    print("Every target is met." if is_met else "A target is missed.")
    return not is_met


if __name__ == "__main__":
    sys.exit(main())
