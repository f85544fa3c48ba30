"""Run the `mazebot` command as `python -m mazebot`."""

import sys

from mazebot.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
