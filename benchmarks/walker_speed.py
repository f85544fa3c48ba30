"""How many moves each walker makes on the grid in a second of processor time."""

from functools import partial

from measuring import best_seconds_of, parser_for

import mazebot

ROUNDS = 2
# The side of each walker's maze, in cells. Those that think or wander for longer get a smaller one.
SIDES = {
    "tremaux": 500,
    "ball-of-string": 500,
    "random-mouse": 100,
    "pledge": 500,
    "wall-left": 500,
    "explorer": 200,
    "flood-fill": 100,
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies each maze's side")
    scale = parser.parse_args().scale
    for name, full_side in SIDES.items():
        side = round(scale * full_side)
        maze = mazebot.generate(side, side, generator="kruskal", seed=1)
        maze = maze.between((0, 0), (side - 1, side - 1))
        solution = mazebot.solve(maze, name)
        seconds = best_seconds_of(partial(mazebot.solve, maze, name), ROUNDS)
        print(
            f"{name}, {side}x{side}: {solution.outcome} after {solution.steps:,} moves in "
            f"{seconds:.2f} s, or {solution.steps / seconds:,.0f} moves a second",
            flush=True,
        )


if __name__ == "__main__":
    main()
