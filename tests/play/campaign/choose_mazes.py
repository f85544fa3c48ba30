"""Choose each puzzle's thirty mazes, so that few programs pass by luck.

`python -m tests.play.campaign.choose_mazes` writes their seeds into chapters.yaml.
"""

import re
import textwrap
from itertools import count, islice

from mazebot.maze.cells.grid import Heading
from mazebot.play.campaign import chapters
from mazebot.play.workshop.card_chooser import NO_CARD_FITS
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import program_of

ON_THE_WALL = 30
CANDIDATES = 600
FOR_EACH_MISTAKE = 4  # mazes
MOVES = range(8, 61)  # of the model, in one maze
# The later chapters need the right hand, so a star for few moves leads the player to that one.
LEFT_HAND = program_of("left ahead right back")


def is_solved(puzzle, maze, program):
    return CardRun(maze, program, puzzle.clock).finish().has_arrived


def winners(puzzle, mazes, longest, program=()):
    """Yield each program of at most so many cards that solves them all, and needs its last card."""
    for maze in mazes:
        run = CardRun(maze, program, puzzle.clock).finish()
        if run.verdict is NO_CARD_FITS and len(program) < longest:
            for card in puzzle.slot.hand:
                if card not in program:
                    yield from winners(puzzle, mazes, longest, (*program, card))
        if not run.has_arrived:
            return  # another card at the end cannot mend a loop
    yield program


def candidates(puzzle):
    for seed in count():
        maze = puzzle.family.maze(seed)
        if maze.start_heading is Heading.NORTH and maze.start not in maze.ends():
            run = CardRun(maze, puzzle.slot.model, puzzle.clock).finish()
            left = CardRun(maze, LEFT_HAND).finish()
            is_quick = run.moves in MOVES and (left.has_failed or run.moves <= left.moves + 8)
            if run.has_arrived and is_quick and is_solved(puzzle, maze, puzzle.shortest):
                yield seed, maze


def seeds_for(puzzle, earlier_models):
    """Mazes that defeat the earlier answers, and then as many lucky programs as can be defeated."""
    pool = dict(islice(candidates(puzzle), CANDIDATES))
    chosen = {}

    def defeat(program, times):
        have = sum(not is_solved(puzzle, maze, program) for maze in chosen.values())
        for seed, maze in pool.items():
            if have >= times or len(chosen) == ON_THE_WALL:
                return
            if seed not in chosen and not is_solved(puzzle, maze, program):
                chosen[seed] = maze
                have += 1

    for program in reversed(earlier_models):
        defeat(program, 3 * FOR_EACH_MISTAKE if program is earlier_models[-1] else FOR_EACH_MISTAKE)
    mazes = [*(chosen | pool).values()][: ON_THE_WALL // 2]
    for program in sorted(winners(puzzle, mazes, max(4, len(puzzle.slot.model))), key=len)[:150]:
        defeat(program, 1)
    return sorted([*chosen | pool][:ON_THE_WALL])


if __name__ == "__main__":
    found = []
    models = []
    for chapter in chapters.chapters():
        found.append(seeds_for(chapter.puzzle, models))
        models.append(chapter.puzzle.slot.model)
        print(chapter.title, flush=True)
    lines = (textwrap.fill(f"seeds: {seeds}", 94, subsequent_indent=" " * 8) for seeds in found)
    text = chapters.FILE.read_text(encoding="utf-8")
    text = re.sub(r"seeds: \[[^]]*]", lambda _: next(lines), text)
    chapters.FILE.write_text(text, encoding="utf-8")
