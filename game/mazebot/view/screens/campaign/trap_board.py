"""The screen of a trap puzzle. The algorithm's walk changes with each wall that is drawn."""

from pygame import Rect

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.traps import Trap, TrapResult
from mazebot.play.editor.draft import Draft, Spot
from mazebot.view.grid.miniature import draw_lanes
from mazebot.view.grid.sprites import middle_of
from mazebot.view.grid.tiles import Tiles
from mazebot.view.screen import Action, App, Card, arrows
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.editor.drawing_board import DrawingBoard
from mazebot.view.screens.free_play.result import Result, ShownWalk, best_way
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
    def result(self) -> TrapResult:
        """Return how the algorithm does among the walls that are drawn now."""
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
            Action("Enter", "try the trap", self._try_out, "X"),
            self.back_key,
        ]

    def may_change(self, wall: Spot) -> bool:
        room = self.trap.room
        return 0 < wall[0] < 2 * room.width and 0 < wall[1] < 2 * room.height

    def advance(self, seconds: float) -> None:
        lap = len(self.result.solution.walk) + _PACE  # moves, with a second's rest at the end
        self._walked = (self._walked + _PACE * seconds) % lap

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        trap = self.trap
        result = self.result
        walk = result.solution.walk
        panel = Panel(canvas, area, trap.title)
        panel.paragraph(trap.brief, theme.TEXT, lines=9)
        panel.reserve(10)
        ink = theme.BAD if result.walls > trap.walls else theme.TEXT
        panel.row("Walls", f"{result.walls} of {trap.walls}", ink=ink)
        panel.row("For three stars", str(trap.best))
        if trap.moves:
            panel.row("Its moves", f"{len(walk) - 1} of {trap.moves}")
        panel.reserve(10)
        text, colour = self._verdict()
        panel.paragraph(text, colour, lines=3, keep_room=True)
        canvas.button(panel.reserve(40), "Try the trap", self._try_out, is_chosen=result.is_won)
        tiles = self.draw_board(canvas, panel.rest, seconds)
        surface = canvas.part(panel.rest)
        middles = [middle_of(self._layers, cell) for cell in walk]
        draw_lanes(surface, tiles, middles, theme.RIVAL)
        self._draw_rival(tiles, middles)

    def _draw_rival(self, tiles: Tiles, middles: list[complex]) -> None:
        last = len(middles) - 1
        step, share = divmod(min(self._walked, last), 1)
        here = middles[int(step)]
        ahead = middles[min(int(step) + 1, last)] - here
        mood = Mood.CALM
        if not ahead:
            mood = Mood.GLAD if self.result.solution.length else Mood.DIZZY
        mouse = character.image_of(theme.RIVAL, ahead or 1j, tiles.pitch, mood, self._walked / 2)
        tiles.put(mouse, here + share * ahead)

    def _verdict(self) -> tuple[str, Colour]:
        trap = self.trap
        result = self.result
        if not result.has_a_way:
            return "You must leave a way through.", theme.BAD
        if result.walls > trap.walls:
            return f"You have only {trap.walls} walls.", theme.BAD
        if result.is_won:
            return "That works!", theme.GOOD
        if result.solution.length is None:
            return "Now it never arrives. In this trap it must arrive, but late.", theme.BAD
        if trap.moves:
            return "It is still too quick.", theme.FAINT
        return "It still gets out.", theme.FAINT

    def _try_out(self) -> None:
        trap = self.trap
        result = self.result
        maze = self.draft.maze
        if not result.is_won:
            why, _ = self._verdict()
            raise BadInputError(why)
        stars = trap.stars(result.walls)
        self.app.saves.record(trap.name, result.walls, stars)
        text = f"Walls: {result.walls}. The fewest known is {trap.best}."
        again = Action("R", "draw again", self.app.back, "Start")
        note = "" if trap.moves else "it never gets out"
        title = trap.algorithm.title
        walks = [
            ShownWalk(title, maze, result.solution.walk, theme.RIVAL, note=note),
            best_way(maze),
        ]
        card = Card(trap.title, [text, trap.lesson], [self._setting.onward, again], stars)
        self.app.open(Result(self.app, card, walks, self._setting.look))
