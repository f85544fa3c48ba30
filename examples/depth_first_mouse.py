"""A mouse for mms: mazebot watch contest-16x16-30-1 --mouse "python examples/depth_first_mouse.py"

It tries every way in turn. Can you make it flood the maze, and head for the centre?
"""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # north, east, south and west
visited: set[tuple[int, int]] = set()


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


def explore(x: int, y: int, heading: int) -> None:
    """Visit all that lies beyond this cell, and come back to it with the same heading."""
    visited.add((x, y))
    print(f"setColor {x} {y} G\nsetText {x} {y} {len(visited)}")
    for turns in range(4):
        across, up = STEPS[(heading + turns) % 4]
        if (x + across, y + up) not in visited and ask("wallFront") == "false":
            ask("moveForward")
            explore(x + across, y + up, heading + turns)
            for command in ("turnLeft", "turnLeft", "moveForward", "turnLeft", "turnLeft"):
                ask(command)
        ask("turnRight")


if __name__ == "__main__":
    explore(0, 0, 0)
