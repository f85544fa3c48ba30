"""Talk to a mouse's program over its stdin and stdout, until its run ends."""

import queue
import sys
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from dataclasses import dataclass

from mazebot.algorithms.engine.loops import last_loop, out_of_moves
from mazebot.algorithms.engine.state import Solution, State, without_detours
from mazebot.algorithms.user.mms.mouse import InvalidCommandError, Mouse
from mazebot.core.errors import BadInputError
from mazebot.core.outcome import Cause, Outcome, Verdict
from mazebot.maze.cells.graph import AnyMaze
from mazebot.maze.cells.grid import Maze
from mazebot.system.processes import LONGEST_LINE, ChildProgram

_ACTIONS_FOR_EACH_CELL = 50
_LEAST_ACTIONS = 2000
_IDLE_FOR_EACH_CELL, _LEAST_IDLE = 100, 30_000  # commands without a move or a turn
_READ_AHEAD = 1000  # lines


@dataclass(frozen=True)
class MmsProgram:
    """A shell command that speaks the protocol of mms."""

    command: str
    goes_on: bool = False  # after the goal, until it ends by itself
    patience: float = 20.0  # s for which it may be silent
    resets: tuple[int, ...] = ()  # the steps after which the reset button is pressed


class _Link:
    """The program's two pipes. Each has a thread, in case the program neglects it."""

    def __init__(self, program: ChildProgram) -> None:
        self.program = program
        self._commands: queue.Queue[str] = queue.Queue(_READ_AHEAD)
        self._replies: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._threads = [threading.Thread(target=t, daemon=True) for t in (self._read, self._write)]
        for thread in self._threads:
            thread.start()

    def receive(self, patience: float) -> str:
        """Return the next line, or an empty string at the end. Raises `queue.Empty` for silence."""
        return self._commands.get(timeout=patience)

    def reply(self, text: str) -> None:
        self._replies.put(text)

    def close(self) -> None:
        self.program.end()
        self._replies.put(None)
        with suppress(queue.Empty):
            while self._threads[0].is_alive():
                self._commands.get(timeout=0.05)

    def _read(self) -> None:
        stream = self.program.process.stdout
        assert stream
        with stream:
            while line := stream.readline(LONGEST_LINE):
                self._commands.put(line)
        self._commands.put("")

    def _write(self) -> None:
        stream = self.program.process.stdin
        assert stream
        with suppress(OSError), stream:
            while (text := self._replies.get()) is not None:
                stream.write(f"{text}\n")
                stream.flush()


def require_mms_maze(maze: AnyMaze) -> Maze:
    if not isinstance(maze, Maze):
        raise BadInputError("an mms mouse needs a maze of cells on one level")
    return maze


def run_mouse(
    maze: Maze, given: MmsProgram, max_steps: int | None, state: State
) -> Generator[None, None, Solution]:
    """Run the program, and pause after each of its moves and turns."""
    tracer = state.tracer
    cells = maze.width * maze.height
    mouse = Mouse(maze, tracer.draw if tracer else lambda *_: None)
    log = (tracer or sys.stderr).write
    most_actions = max(_ACTIONS_FOR_EACH_CELL * cells, _LEAST_ACTIONS)
    most_actions = most_actions if max_steps is None else max_steps
    most_idle = max(_IDLE_FOR_EACH_CELL * cells, _LEAST_IDLE)
    idle = 0
    invalid = ""
    with closing(_Link(ChildProgram(given.command, log, is_piped=True))) as link:
        while (given.goes_on or not mouse.stats.is_solved) and mouse.actions < most_actions:
            try:
                line = link.receive(given.patience)
            except queue.Empty:
                return _solution(mouse, _silence(given.patience, invalid))
            if not line:
                return _solution(
                    mouse, Verdict(Outcome.FAULT, Cause.PROGRAM_ENDED, link.program.how_it_ended())
                )
            command = line.rstrip("\n")
            actions = mouse.actions
            idle = idle + 1
            cells_before = len(mouse.walk)
            try:
                if (reply := mouse.answer(command)) is not None:
                    link.reply(reply)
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
                mouse.is_reset_pressed |= mouse.actions in given.resets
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
    return Verdict(
        Outcome.FAULT, Cause.PROGRAM_HUNG, f"it hung: no command in {patience:g} s; {hint}"
    )


def _solution(mouse: Mouse, ending: Verdict | None) -> Solution:
    """Return the result. Once the mouse has been at the goal, it does not matter how it ended."""
    walk = mouse.walk
    stats = mouse.stats
    loop = () if ending else last_loop(mouse.walk)
    if stats.is_solved:
        reason = f"it reached the goal; its score is {stats.score:g}"
        route = without_detours(walk[: mouse.first_arrival + 1])
        solution = Solution(
            Verdict(Outcome.SOLVED, Cause.REACHED_GOAL, reason), walk, route, len(route) - 1.0
        )
    else:
        outcome, cause, reason = ending or out_of_moves(mouse.actions, loop)
        crashes = f"; crashes into a wall: {mouse.crashes}" * bool(mouse.crashes)
        solution = Solution(Verdict(outcome, cause, reason + crashes), walk, [])
        solution.loop = loop
    solution.score = round(stats.score, 3)
    solution.crashes = mouse.crashes
    return solution
