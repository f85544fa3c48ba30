"""A mouse for mms: mazebot watch contest-16x16-30-1 --mouse "python examples/depth_first_mouse.py"

It tries every way in turn. Can you make it go towards the centre, as flood fill does?
"""

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # north, east, south and west
visited: set[tuple[int, int]] = set()


def ask(command: str) -> str:
    """Send a command to the simulator, and return its reply."""
    print(command, flush=True)
    return input()


def step_back() -> None:
    """Go back one cell, and face the same way as before."""
    ask("turnLeft")
    ask("turnLeft")
    ask("moveForward")
    ask("turnLeft")
    ask("turnLeft")


def explore(x: int, y: int, heading: int) -> None:
    """Visit every new cell that can be reached from here, and come back with the same heading."""
    visited.add((x, y))
    print(f"setColor {x} {y} G")  # these two commands have no reply
    print(f"setText {x} {y} {len(visited)}")
    for turns in range(4):
        facing = (heading + turns) % 4
        across, up = STEPS[facing]
        if (x + across, y + up) not in visited and ask("wallFront") == "false":
            ask("moveForward")
            explore(x + across, y + up, facing)
            step_back()
        ask("turnRight")


if __name__ == "__main__":
    explore(0, 0, 0)
