"""Test players for the lessons. They know the rules by themselves, and never ask the judge."""

import heapq
import random
from itertools import pairwise

from mazebot import solve
from mazebot.maze.cells.grid import Heading, Turn
from mazebot.play.campaign.lessons.lesson import Act, Work
from mazebot.play.runner import Runner, move_between

CLOCKWISE = list(Heading)


def acts_of(level, maze, seed=0):
    """Yield all that the rule asks for. The game may have done some of it already."""
    rules = {
        "random-mouse": _mouse,
        "tremaux": _tremaux,
        "ball-of-string": _string,
        "dead-end-fill": _filling,
        "wave": _settling,
        "dijkstra": _settling,
    }
    name = level.algorithm.name
    rule = rules.get(name, _along_walls)
    return rule(name, maze, Runner(maze, ()).ways, random.Random(seed))


def follow_the_rule(attempt, acts, do):
    """`do` carries out an act. What the game has taken over is left to it."""
    for act in acts:
        while attempt.do_a_chore():
            pass
        is_due = act.work is attempt.lesson.due and not attempt.lesson.is_over
        if is_due and not (act.work is Work.PICK and _is_settled(attempt.runner.layers, act.what)):
            do(act)


def _is_settled(layers, cell):
    return layers.numbers[layers.at(cell)] >= 0 and not layers.frontier[layers.at(cell)]


def way_on(attempt):
    """Return an act that the lesson allows or, where slips have confused its rule, any way on."""
    runner = attempt.runner
    if attempt.lesson.has_rule and attempt.lesson.allowed():
        return next(iter(attempt.lesson.allowed()))
    return step(runner.cell, min(runner.ways(), key=runner.walk.count))


def shortest_acts(maze):
    route = solve(maze, "dijkstra").route
    return [step(*pair) for pair in pairwise(route)]


def step(cell, other):
    return Act(Work.MOVE, move_between(cell, other))


def _along_walls(name, maze, _ways, _rng):
    cell = maze.start
    counter = 0
    hand = Turn.RIGHT
    while cell not in maze.ends():
        is_free = {"pledge": counter == 0, "compass": counter % 4 == 0}.get(name, False)
        turns = [0, -1, -2, -3] if is_free else [hand, 0, -hand, -2 * hand]
        turn = next(n for n in turns if maze.is_open(cell, CLOCKWISE[(counter + n) % 4]))
        counter += turn
        after = CLOCKWISE[counter % 4].step_from(cell)
        yield step(cell, after)
        cell = after


def _mouse(_name, maze, ways, rng):
    back = None
    cell = maze.start
    while cell not in maze.ends():
        onward = [to for to in ways(cell) if to != back] or [back]
        back = cell
        cell = rng.choice(onward)
        yield step(back, cell)


def _tremaux(_name, maze, ways, rng):
    """As a depth-first search over passages."""
    stack = [maze.start]
    walked = set()
    known = {maze.start}
    while len(stack) > 1 or any(
        frozenset((maze.start, to)) not in walked for to in ways(maze.start)
    ):
        cell = stack[-1]
        new = [to for to in ways(cell) if frozenset((cell, to)) not in walked]
        if new:
            to = rng.choice(new)
            walked.add(frozenset((cell, to)))
            path = [cell, to, cell] if to in known else [cell, to]
            if to not in known:
                stack.append(to)
            known.add(to)
        else:
            path = [stack.pop(), stack[-1]]
        yield from (step(*pair) for pair in pairwise(path))


def _string(_name, maze, _ways, _rng):
    walk = solve(maze, "ball-of-string").walk
    return (step(*pair) for pair in pairwise(walk))


def _filling(_name, maze, ways, rng):
    left = set(maze.cells())

    def dead_ends(cells):
        free = set(cells) - {maze.start} - maze.ends()
        return sorted(cell for cell in free & left if len(left & set(ways(cell))) == 1)

    while found := dead_ends(left):
        yield Act(Work.PICK, cell := rng.choice(found))
        corridor = [cell]
        while corridor:
            left.remove(corridor[0])
            corridor = dead_ends(ways(corridor[0]))
    yield from shortest_acts(maze)


def _settling(name, maze, ways, rng):
    (goal,) = maze.ends()
    numbers = {}
    queue = [(0, 0, goal)]
    while maze.start not in numbers:
        number, _, cell = heapq.heappop(queue)
        if cell not in numbers:
            numbers[cell] = number
            if cell != goal:
                yield Act(Work.PICK, cell)
            for to in ways(cell):
                cost = maze.costs[to[::-1]] if name == "dijkstra" else 1
                heapq.heappush(queue, (number + cost, rng.random(), to))
    cell = maze.start
    while cell != goal:
        lower = min(numbers.keys() & ways(cell), key=numbers.get)
        yield step(cell, lower)
        cell = lower
