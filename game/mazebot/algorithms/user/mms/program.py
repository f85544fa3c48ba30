"""Talk to a mouse's program over its stdin and stdout, until its run ends."""

import sys
from collections.abc import Generator
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mazebot.algorithms.engine.loops import last_loop, out_of_moves
from mazebot.algorithms.engine.state import Solution, State, without_detours
from mazebot.algorithms.user.mms.mouse import InvalidCommandError, Mouse
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.system.heartbeat import DEFAULT_PATIENCE, hung

if TYPE_CHECKING:
    from mazebot.system.processes import Launch

_ACTIONS_FOR_EACH_CELL = 50
_LEAST_ACTIONS = 2000
_IDLE_FOR_EACH_CELL = 100  # commands without a move or a turn
_LEAST_IDLE = 30_000


@dataclass(frozen=True)
class MmsProgram:
    """A shell command that speaks the protocol of mms."""

    command: str
    goes_on: bool = False  # after the goal, until it ends by itself
    patience: float = DEFAULT_PATIENCE  # s for which it may be silent
    resets: tuple[int, ...] = ()  # the steps after which the reset button is pressed
    launch: "Launch | None" = None  # for a hand-in


def require_mms_maze(maze: AnyMaze) -> Maze:
    if not isinstance(maze, Maze):
        raise BadInputError("an mms mouse needs a maze of cells on one level")
    return maze


def run_mouse(
    maze: Maze, given: MmsProgram, max_steps: int | None, state: State
) -> Generator[None, None, Solution]:
    """Run the program, and pause after each of its moves and turns."""
    from mazebot.algorithms.user.mms.pipes import Pipes  # loads psutil, which takes a while

    tracer = state.tracer
    cells = maze.width * maze.height
    mouse = Mouse(maze, tracer.draw if tracer else lambda *_: None)
    log = (tracer or sys.stderr).write
    most_actions = max(_ACTIONS_FOR_EACH_CELL * cells, _LEAST_ACTIONS)
    if max_steps is not None:
        most_actions = max_steps
    most_idle = max(_IDLE_FOR_EACH_CELL * cells, _LEAST_IDLE)
    idle = 0
    invalid = ""  # the last invalid command since the last reply
    with closing(Pipes(given.command, log, given.launch)) as pipes:
        while (given.goes_on or not mouse.stats.is_solved) and mouse.actions < most_actions:
            line = pipes.receive(given.patience)
            if line is None:
                return _solution(mouse, _silence(given.patience, invalid))
            if not line:
                reason = pipes.program.how_it_ended()
                return _solution(mouse, Verdict(Outcome.FAULT, Cause.PROGRAM_ENDED, reason))
            command = line.rstrip("\n")
            actions = mouse.actions
            idle += 1
            cells_before = len(mouse.walk)
            try:
                if (reply := mouse.answer(command)) is not None:
                    pipes.reply(reply)
                    invalid = ""
            except InvalidCommandError:
                log(f"Invalid command: {command}\n")
                invalid = command
            if idle > most_idle:
                reason = f"it sent {most_idle} commands without moving; the last was {command:.40}"
                return _solution(mouse, Verdict(Outcome.FAULT, Cause.PROGRAM_HUNG, reason))
            if mouse.actions != actions:
                idle = 0
                state.rule = f"{command}: {reply}"
                if mouse.actions in given.resets:
                    mouse.is_reset_pressed = True
                _show(mouse, state, cells_before)
                yield
    return _solution(mouse, None)


def _show(mouse: Mouse, state: State, cells_before: int) -> None:
    state.cell = mouse.walk[-1]
    state.pose = mouse.pose
    state.walked = mouse.walk[cells_before:]
    if state.tracer:
        state.tracer.arguments = mouse.stats.texts | {"crashes": str(mouse.crashes)}
        state.tracer.end_step()


def _silence(patience: float, invalid: str) -> Verdict:
    hint = "does it flush its stdout after each one?"
    if invalid:
        hint = f"it may be waiting for a reply to {invalid[:40]!r}, which is no command of mms"
    return hung(f"no command in {patience:g} s; {hint}")


def _solution(mouse: Mouse, ending: Verdict | None) -> Solution:
    """Return the result. Once the mouse has been at the goal, it does not matter how it ended."""
    walk = mouse.walk
    stats = mouse.stats
    loop = () if ending else last_loop(mouse.walk)
    if stats.is_solved:
        reason = f"it reached the goal; its score is {stats.score:g}"
        route = without_detours(walk[: mouse.first_arrival + 1])
        verdict = Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, reason)
        solution = Solution(verdict, walk, route, len(route) - 1.0)
    else:
        outcome, cause, reason = ending or out_of_moves(mouse.actions, loop)
        if mouse.crashes:
            reason += f"; crashes into a wall: {mouse.crashes}"
        solution = Solution(Verdict(outcome, cause, reason), walk, [])
        solution.loop = loop
    solution.score = round(stats.score, 3)
    solution.crashes = mouse.crashes
    return solution
