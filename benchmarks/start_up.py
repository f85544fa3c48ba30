"""The processor time that mazebot takes to start: to its help, a solution, or its first frame.

It needs a display, such as that of `xvfb-run`. It runs only the `mazebot` command, so it measures
another copy if that copy's `game` is on PYTHONPATH.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable

from measuring import parser_for

# Runs the real command, but prints the time of its first frame and then closes the window.
_TO_FIRST_FRAME = """
import sys, time, pygame
from mazebot.cli.main import main
flip = pygame.display.flip
def first_flip():
    flip()
    print(time.process_time(), flush=True)
    pygame.event.post(pygame.event.Event(pygame.QUIT))
pygame.display.flip = first_flip
main(sys.argv[1:])
"""


def childrens_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def to_the_end(words: list[str]) -> float:
    before = childrens_seconds()
    subprocess.check_output([sys.executable, "-m", "mazebot", *words])
    return childrens_seconds() - before


def to_first_frame(words: list[str]) -> float:
    output = subprocess.check_output([sys.executable, "-c", _TO_FIRST_FRAME, *words])
    return float(output.split()[0])


def report(
    title: str, measure: Callable[[list[str]], float], words: list[str], rounds: int
) -> None:
    measure(words)  # this start fills the caches
    times = [measure(words) for _ in range(rounds)]
    median = statistics.median(times)
    print(f"{title}: {median:.3f} s (from {min(times):.3f} to {max(times):.3f})", flush=True)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="starts of each command")
    rounds = parser.parse_args().rounds
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        parser.error("there is no display; start it with xvfb-run")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    with tempfile.TemporaryDirectory() as data_folder:
        os.environ["MAZEBOT_DATA"] = data_folder
        report("mazebot --help", to_the_end, ["--help"], rounds)
        report("mazebot solve plain", to_the_end, ["solve", "plain"], rounds)
        report("The game's first frame", to_first_frame, [], rounds)
        large = ["play", "backtracker-200x200-20-1"]
        report("The first frame of a 200x200 maze", to_first_frame, large, rounds)
        report("The first frame of mazebot run", to_first_frame, ["run"], rounds)


if __name__ == "__main__":
    main()
