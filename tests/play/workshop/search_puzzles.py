"""Choose each workshop puzzle's mazes, and search for its best programs.

`python -m tests.play.workshop.search_puzzles` writes both into puzzles.yaml.
"""

import re
import textwrap
from dataclasses import replace
from itertools import count

from mazebot.maze.cells.grid import Heading
from mazebot.play.workshop import puzzles
from mazebot.play.workshop.card_run import CardRun, Ending
from mazebot.play.workshop.cards import names_of

CANDIDATES = 600  # mazes
FOR_EACH_MISTAKE = 4  # mazes
LONGEST_SEARCHED = 5  # cards


def is_solved(maze, program):
    return CardRun(maze, program).finish().ending is Ending.OUT


def winning_programs(puzzle, mazes, program=()):
    """Yield each program that solves them all, with its moves. It needs every one of its cards."""
    moves = 0
    for maze in mazes:
        run = CardRun(maze, program).finish()
        moves += run.moves
        if run.ending is Ending.STUCK and len(program) < min(puzzle.slots, LONGEST_SEARCHED):
            for card in puzzle.hand:
                if card not in program:
                    yield from winning_programs(puzzle, mazes, (*program, card))
        if run.ending is not Ending.OUT:
            return  # another card at the end cannot mend a loop
    yield program, moves


def candidates(puzzle):
    shortest = 3 if len(puzzle.solution) == 1 else 10
    for seed in count():
        maze = puzzle.maze_of(seed)
        if maze.start_heading is Heading.NORTH and maze.start not in maze.ends():
            run = CardRun(maze, puzzle.solution).finish()
            if run.ending is Ending.OUT and shortest <= run.moves <= 70:
                yield seed, maze


def seeds_for(puzzle):
    """Mazes that defeat the tempting programs, and then as many lucky ones as can be defeated."""
    stream = candidates(puzzle)
    pool = dict(next(stream) for _ in range(CANDIDATES))
    chosen = {}

    def defeat(program, times):
        have = sum(not is_solved(maze, program) for maze in chosen.values())
        for seed, maze in pool.items():
            has_room = len(chosen) < puzzles.MAZES_ON_THE_WALL
            if have < times and has_room and seed not in chosen and not is_solved(maze, program):
                chosen[seed] = maze
                have += 1

    for program in puzzle.tempting:
        defeat(program, FOR_EACH_MISTAKE)
    winners = sorted(winning_programs(puzzle, [*chosen.values()]), key=lambda won: len(won[0]))
    for program, _ in winners[:30]:
        defeat(program, 1)
    return sorted([*chosen | pool][: puzzles.MAZES_ON_THE_WALL])


if __name__ == "__main__":
    found = []
    for puzzle in puzzles.puzzles():
        puzzle = replace(puzzle, seeds=seeds_for(puzzle))
        winners = dict(winning_programs(puzzle, puzzle.mazes))
        shortest = min(winners, key=len)
        fastest = min(winners, key=winners.get)
        print(
            f"{puzzle.name}: {len(winners)} win; {names_of(shortest)}; {names_of(fastest)}",
            flush=True,
        )
        seeds = textwrap.fill(f"seeds: {puzzle.seeds}", 96, subsequent_indent=" " * 6)
        found.append(f"{seeds}\n    best: [{len(shortest)}, {winners[fastest]}]")
    text = puzzles._FILE.read_text(encoding="utf-8")
    text = re.sub(r"seeds: \[[^]]*]\s*best: \[.*]", lambda _: found.pop(0), text)
    puzzles._FILE.write_text(text, encoding="utf-8")
