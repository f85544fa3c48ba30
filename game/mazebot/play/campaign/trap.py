"""A chapter's trap: change a maze's walls until it beats the player's own program."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from mazebot.algorithms.on_grid import solve
from mazebot.algorithms.wave import WAVE
from mazebot.core.seeded_random import SeededRandom
from mazebot.maze.cells.grid import Cell, Heading, Maze
from mazebot.play.campaign.puzzle import Goal, Puzzle
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import CardProgram

MAZES_SEARCHED = 3000

_FOR_TWO_STARS = 2  # changes more than the fewest that the search has found
_MOST_CHANGES = 12  # that the search tries at once

Wall = tuple[Cell, Heading]  # the north or the west side of a cell


@dataclass(frozen=True)
class Trap:
    """A maze whose inner walls the player may draw and erase."""

    name: str
    title: str
    brief: str
    hint: str
    lesson: str
    room: Maze
    puzzle: Puzzle  # whose program is to be beaten
    prize: CardProgram  # the cards that mend it
    clock: int | None = None  # the most moves that the program has

    def changes_in(self, maze: Maze) -> int:
        horizontal = np.count_nonzero(maze.horizontal != self.room.horizontal)
        vertical = np.count_nonzero(maze.vertical != self.room.vertical)
        return int(horizontal + vertical)

    def search(self, program: CardProgram) -> list[Wall] | None:
        """Return a few walls whose change beats the program, or None if it finds none.

        It tries every single change, then pairs, and then more changes at random.
        """
        for walls in islice(self._changes_to_try(program), MAZES_SEARCHED):
            if self._is_beaten(program, walls):
                return self._only_needed(program, walls)
        return None

    def _only_needed(self, program: CardProgram, walls: list[Wall]) -> list[Wall]:
        needed = walls
        for wall in walls:
            fewer = [other for other in needed if other != wall]
            if self._is_beaten(program, fewer):
                needed = fewer
        return needed

    def _changes_to_try(self, program: CardProgram) -> Iterator[list[Wall]]:
        walls = _inner_walls(self.room)
        yield []
        yield from ([wall] for wall in walls)
        # A wall that the program never comes to makes no difference.
        for first in _beside(CardRun(self.room, program).finish(), walls):
            run = CardRun(changed(self.room, [first]), program).finish()
            yield from ([first, second] for second in _beside(run, walls) if second != first)
        rng = SeededRandom(0)
        while True:
            yield sorted({rng.pick(walls) for _ in range(_MOST_CHANGES)}, key=walls.index)

    def _is_beaten(self, program: CardProgram, walls: list[Wall]) -> bool:
        maze = changed(self.room, walls)
        return CardRun(maze, program, self.clock).finish().has_failed and is_fair(maze, self.clock)


def goals_of_a_trap(changes: float | None, fewest: int | None) -> list[Goal]:
    """Return the stars for a win with so many changes. `fewest` is what the search has found."""
    beaten = Goal("Beat your program", changes is not None)
    if fewest is None:
        return [beaten]
    fewest = max(fewest, 1)
    goals = [beaten]
    for most in (fewest + _FOR_TWO_STARS, fewest):
        text = "By changing only 1 wall" if most == 1 else f"By changing {most} walls or fewer"
        goals.append(Goal(text, changes is not None and changes <= most))
    return goals


def is_fair(maze: Maze, clock: int | None = None) -> bool:
    """Whether the maze can be solved, within so many moves if there is a clock."""
    return is_in_time(solve(maze, WAVE).length, clock)


def is_in_time(moves: int | None, clock: int | None) -> bool:
    """Whether there is a route, of so many moves, and any clock allows it."""
    return moves is not None and moves <= (clock or moves)


def changed(room: Maze, walls: list[Wall]) -> Maze:
    """Return the maze with those walls erased if they are there, and drawn if they are not."""
    maze = replace(room, horizontal=room.horizontal.copy(), vertical=room.vertical.copy())
    for wall in walls:
        if room.has_wall(*wall):
            maze.remove_wall(*wall)
        else:
            maze.add_wall(*wall)
    return maze


def _inner_walls(room: Maze) -> list[Wall]:
    """Return all that may be changed. The way north from the start stays, so north stays north."""
    sides = [(cell, side) for cell in room.cells() for side in (Heading.NORTH, Heading.WEST)]
    inner = [(cell, side) for cell, side in sides if side.step_from(cell) in room]
    return [wall for wall in inner if wall != (room.start, Heading.NORTH)]


def _beside(run: CardRun, walls: list[Wall]) -> list[Wall]:
    walked = set(run.walk)
    return [(cell, side) for cell, side in walls if {cell, side.step_from(cell)} & walked]
