"""Start the game as `mazebot` does, on SDL's dummy driver, and end it at its first frame.

`python -m tests.view.first_frame` prints the processor seconds that this took, and the modules
that it loaded, as JSON.
"""

import json
import os
import sys
import time


def report_and_exit():
    print(json.dumps({"seconds": time.process_time(), "modules": sorted(sys.modules)}), flush=True)
    sys.exit()


def main():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    import pygame

    from mazebot.cli.main import main as mazebot

    pygame.display.get_driver = lambda: "x11"  # or the game finds no display, and runs headless
    pygame.display.flip = report_and_exit
    mazebot([])


if __name__ == "__main__":
    main()
