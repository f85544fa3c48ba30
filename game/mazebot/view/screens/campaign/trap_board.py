"""The screen of a trap puzzle. The algorithm's walk changes with each wall that is drawn."""

from functools import partial

from pygame import Rect

from mazebot.algorithms.on_grid import solve
from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.play.algorithms import title_of
from mazebot.play.campaign.traps import Trap, TrapResult
from mazebot.play.editor.draft import Draft, Spot
from mazebot.view.grid.miniature import draw_lanes
from mazebot.view.grid.sprites import middle_of
from mazebot.view.screen import Action, App, Card, arrows
from mazebot.view.screens.campaign.stop import Setting
from mazebot.view.screens.editor.drawing_board import DrawingBoard
from mazebot.view.screens.free_play.result import Result, ShownWalk
from mazebot.view.ui import character, theme
from mazebot.view.ui.canvas import Canvas
from mazebot.view.ui.character import Mood
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.theme import Colour

_PACE = 6.0  # moves a second


class TrapBoard(DrawingBoard):
    """A drawing board whose outer wall is fixed, with a rival who walks it over and over."""

    def __init__(self, app: App, trap: Trap, setting: Setting) -> None:
        super().__init__(app, Draft(trap.room), setting.look)
        self.trap = trap
        self._setting = setting
        self._tried: tuple[object, TrapResult] | None = None
        self._walked = 0.0  # moves

    @property
    def trial(self) -> TrapResult:
        maze = self.draft.maze
        assert isinstance(maze, Maze)
        if not self._tried or self._tried[0] is not maze:
            self._tried = (maze, self.trap.tried_in(maze))
            self._walked = 0.0
        return self._tried[1]

    def actions(self) -> list[Action]:
        return [
            arrows("move"),
            Action("Space", "draw or erase", self.apply, "A"),
            Action("Z", "undo", self.draft.undo, "LB"),
            Action("Y", "redo", self.draft.redo, "RB"),
            Action("Enter", "spring the trap", self._spring, "X"),
            self.back_key,
        ]

    def may_change(self, wall: Spot) -> bool:
        room = self.trap.room
        return 0 < wall[0] < 2 * room.width and 0 < wall[1] < 2 * room.height

    def advance(self, seconds: float) -> None:
        self._walked = (self._walked + _PACE * seconds) % (len(self.trial.solution.walk) + _PACE)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        trap = self.trap
        trial = self.trial
        walk = self.trial.solution.walk
        panel = Panel(canvas, area, trap.title)
        panel.paragraph(trap.brief, theme.TEXT, lines=9)
        panel.reserve(10)
        ink = theme.BAD if trial.walls > trap.walls else theme.TEXT
        panel.row("Walls", f"{trial.walls} of {trap.walls}", ink=ink)
        panel.row("For three stars", str(trap.best))
        if trap.moves:
            panel.row("Its moves", f"{len(walk) - 1} of {trap.moves}")
        panel.reserve(10)
        panel.paragraph(*self._verdict(), lines=3, keep_room=True)
        canvas.button(panel.reserve(40), "Spring the trap", self._spring, is_chosen=trial.is_won)
        tiles = self.draw_board(canvas, panel.rest, seconds)
        surface = canvas.part(panel.rest)
        draw_lanes(surface, tiles, [middle_of(self._sheet, cell) for cell in walk], theme.RIVAL)
        step, share = divmod(min(self._walked, len(walk) - 1), 1)
        here, there = (middle_of(self._sheet, cell) for cell in [*walk, walk[-1]][int(step) :][:2])
        mood = Mood.CALM if here != there else Mood.GLAD if trial.solution.length else Mood.DIZZY
        size = int(tiles.camera.scale)
        mouse = character.image_of(theme.RIVAL, there - here or 1j, size, mood, self._walked / 2)
        tiles.put(mouse, here + share * (there - here))

    def _verdict(self) -> tuple[str, Colour]:
        trap = self.trap
        trial = self.trial
        if not trial.has_a_way:
            return "That is cheating: a way through must be left.", theme.BAD
        if trial.walls > trap.walls:
            return f"You have only {trap.walls} walls.", theme.BAD
        if trial.is_won:
            return "That will do it!", theme.GOOD
        if trial.solution.length is None:
            return "Now it never gets there. Here it must, but slowly.", theme.BAD
        return ("It is still too quick." if trap.moves else "It still gets out."), theme.FAINT

    def _spring(self) -> None:
        trap = self.trap
        trial = self.trial
        maze = self.draft.maze
        if not trial.is_won:
            raise BadInputError(self._verdict()[0])
        stars = trap.stars(trial.walls)
        self.app.saves.record(trap.name, trial.walls, stars)
        text = f"Walls: {trial.walls}. The fewest known is {trap.best}."
        again = Action("R", "draw on", self.app.back, "Start")
        shown = partial(ShownWalk, maze=maze, note="" if trap.moves else "it never gets out")
        walks = [
            shown(title_of(trap.algorithm), walk=trial.solution.walk, colour=theme.RIVAL),
            ShownWalk("The best way", maze, solve(maze, "wave").walk, theme.PATH),
        ]
        card = Card(trap.title, [text, trap.lesson], [self._setting.onward, again], stars)
        self.app.open(Result(self.app, card, walks, self._setting.look))
