"""My micromouse. It uses the commands of the simulator mms, so it runs there too."""

import sys


def ask(command: str) -> str:
    """Send a command that has a reply, such as wallLeft, moveForward, turnRight or mazeWidth."""
    print(command, flush=True)
    return input()


def main() -> None:
    print("stdout is for commands, so notes go to stderr", file=sys.stderr)
    print("setColor 0 0 G")  # the mouse starts at 0 0, the bottom left, and faces north
    # This keeps to the right wall, which never leads to the centre of a contest's maze. Do better.
    while True:
        ask("turnRight")
        while ask("wallFront") == "true":
            ask("turnLeft")
        ask("moveForward")


if __name__ == "__main__":
    main()
