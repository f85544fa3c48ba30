"""The base class of the screens on which walls are drawn against a program of cards."""

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.shelf import store_maze
from mazebot.play.campaign.trap import is_in_time
from mazebot.play.editor.draft import Draft, Spot, is_wall
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import CardProgram
from mazebot.view.grid.miniature import draw_lanes
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles
from mazebot.view.screen import Action, App, arrows
from mazebot.view.screens.editor.drawing_board import DrawingBoard
from mazebot.view.screens.workshop.card_face import add_program
from mazebot.view.ui import character, chrome, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.character import Mood
from mazebot.view.ui.looks import USUAL, Look
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.theme import Colour

_PACE = 5.0  # cards a second
_REST = 1.5  # s at the end of each walk


class ProgramBoard(DrawingBoard):
    """A drawing board on which a mouse walks the program over and over, as the walls change."""

    def __init__(
        self,
        app: App,
        maze: Maze,
        program: CardProgram,
        stored_as: str | None,
        look: Look = USUAL,
        clock: int | None = None,
    ) -> None:
        """Each change is stored under that name. Without one, the maze cannot be changed."""
        super().__init__(app, Draft(maze), look)
        self.program = program
        self._stored_as = stored_as
        self._clock = clock
        self._kept = self.maze
        self._played = 0.0  # cards
        self._try_the_maze()

    @property
    def maze(self) -> Maze:
        assert isinstance(self.draft.maze, Maze)
        return self.draft.maze

    @property
    def is_fair(self) -> bool:
        """Whether the maze can be solved, and in time."""
        return is_in_time(self.draft.solution.length, self._clock)

    @property
    def is_beaten(self) -> bool:
        return self.run.has_failed and self.is_fair

    @property
    def drawing_keys(self) -> list[Action]:
        return [
            arrows("move"),
            Action("Space", "draw or erase", self.apply, "A"),
            Action("Z", "", self.draft.undo, "LB"),
            Action("Y", "undo, redo", self.draft.redo, "RB"),
        ]

    def may_change(self, wall: Spot) -> bool:
        """The side that the mouse faces stays open, or it would take another side for north."""
        column, row = self.maze.start
        ahead = self.maze.start_heading.step_from((2 * column + 1, 2 * row + 1))
        return self._stored_as is not None and wall != ahead and super().may_change(wall)

    def apply(self) -> None:
        if is_wall(self.cursor) and not self.may_change(self.cursor):
            raise BadInputError("That one cannot be changed")
        super().apply()

    def advance(self, seconds: float) -> None:
        is_new = self.run.maze is not self.maze
        self._catch_up()
        if not (is_new or self.app.controls.is_mouse_held):  # a frame has time for only one job
            self.keep()
        self._played = (self._played + _PACE * seconds) % (self.run.length + _PACE * _REST)

    def leave(self) -> None:
        self._catch_up()
        self.keep()

    def keep(self) -> None:
        """Store the maze, if it has changed."""
        if self._stored_as and self.maze is not self._kept:
            self._kept = self.maze
            store_maze(self.app.saves, self._stored_as, self.maze)

    def draw_all(
        self, canvas: Canvas, panel: Panel, message: tuple[str, Colour], seconds: float
    ) -> None:
        """Add the program to the panel, and draw the maze and the message beside it."""
        played = self.run.card_at(int(self._played) + 1)
        add_program(canvas, panel, self.program, [played], below=0)
        board = chrome.draw_message(canvas, panel.rest, *message, self._look)
        tiles = self.draw_board(canvas, board, seconds)
        middles = [middle_of(self._layers, cell) for cell in self.run.walk]
        draw_lanes(canvas.part(board), tiles, middles, theme.RIVAL)
        self._draw_mouse(tiles)

    def _catch_up(self) -> None:
        if self.run.maze is not self.maze or self.run.program != self.program:
            self._try_the_maze()

    def _try_the_maze(self) -> None:
        self.run = CardRun(self.maze, self.program, self._clock).finish()
        self._played = 0.0

    def _draw_mouse(self, tiles: Tiles) -> None:
        steps = self.run.steps
        done, share = divmod(self._played, 1)
        number = min(int(done), len(steps) - 1)
        here = middle_of(self._layers, steps[number - 1].cell if number else self.maze.start)
        there = middle_of(self._layers, steps[number].cell)
        mood = Mood.CALM
        if done >= len(steps):
            share = 1.0
            mood = Mood.GLAD if self.run.has_arrived else Mood.DIZZY
        facing = self.run.heading_at(number).direction
        mouse = character.image_of(theme.RIVAL, facing, tiles.pitch, mood, self._played / 2)
        tiles.put(mouse, here + share * (there - here))
