"""A file gets the same score, in the same words, in a sandbox as in the referee's process."""

import shutil

import pytest

from tests.helpers import HANDED_IN

PLAN = "import numpy as np\nfrom collections import deque\ndef plan(maze):\n    "
CHOOSE = "import random\nkept = []\ndef choose(place, ways):\n    "
DRIVE = "import numpy as np\ndef drive(scan, odom):\n    "
ON_THE_GRID = [
    PLAN + "return deque([np.array(maze.start), maze.neighbors(np.array(maze.start))[0][0]])",
    PLAN + "yield maze.start; yield 1 / 0",
    PLAN + "maze.neighbours('nowhere')",
    PLAN + "while True: maze.neighbours(maze.start)",
    PLAN + "return [maze.start, range]",
    CHOOSE + "kept.append(ways[0]); return kept[0]",
    CHOOSE + "return ways",
    CHOOSE + "ways.reverse(); return ways.pop()",
    CHOOSE + "return random.choice(ways)",
    CHOOSE + "pass",
    "def choose(",
]
ON_A_ROBOT = [
    DRIVE + "return np.array([min(scan.ranges) / 9, odom.x], np.float32)",
    DRIVE + "return 'fast', None",
    CHOOSE + "return ways[-1]",
]


def scores_both_ways(bench, files, *words):
    """A lone file that is trusted runs in the referee's process."""
    names = f"--algorithm={','.join(files)}"
    for trust in ([], ["--trust"]):
        rows = bench(names, "--seeds=1", *words, *trust)
        yield [row | {"wall_time": None} for row in rows]


@pytest.mark.slow
def test_on_the_grid(bench, user_file):
    files = [f"f{number}.py" for number in range(len(ON_THE_GRID))]
    for text, name in zip(ON_THE_GRID, files, strict=True):
        user_file(text, name)
    shutil.copy(HANDED_IN / "a_star.py", ".")
    apart, together = scores_both_ways(bench, [*files, "a_star.py"], "case-g", "--grid")
    assert apart == together
    assert len({row["reason"] for row in apart}) >= len(files)


@pytest.mark.slow
def test_asking_in_vain_for_ever_is_a_hang_and_a_slow_search_is_none(bench, user_file):
    forever = "while True:\n        try: maze.neighbours(0)\n        except ValueError: pass"
    user_file(PLAN + forever, "class/a.py")
    slowly = "for x in range(4): maze.neighbours((x, 0)); __import__('time').sleep(0.5)"
    user_file(PLAN + slowly, "class/b.py")
    rows = bench("plain", "--grid", "--seeds=1", "--algorithm=class", "--patience=1.2")
    assert [row["cause"] for row in rows] == ["program_hung", "program_error"]


@pytest.mark.slow
def test_on_a_robot(bench, user_file):
    files = [f"f{number}.py" for number in range(len(ON_A_ROBOT))]
    for text, name in zip(ON_A_ROBOT, files, strict=True):
        user_file(text, name)
    apart, together = scores_both_ways(bench, files, "small.txt", "--max-time=8")
    assert apart == together
    assert [row["distance"] > 0.1 for row in apart] == [True, False, True]
