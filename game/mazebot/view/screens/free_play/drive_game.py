"""The Drive screen as a game: the player starts at the wheel, and may try again."""

from mazebot.briefing.run_options import WATCHING
from mazebot.core.outcome import Outcome
from mazebot.maze.cells.grid import Heading
from mazebot.play.drive_options import DriveOptions
from mazebot.robot.signals import STOP, Driver
from mazebot.runs.make_run import RunRequest
from mazebot.sim.referee import RunResult
from mazebot.view.screen import Action, App, Caption, Card, arrows, capitalised
from mazebot.view.screens.robot.drive import Drive
from mazebot.view.sources.simulation import SimulationSource
from mazebot.view.ui.theme import Colour

_CARD_DELAY = 0.8  # s from the end of the run until the card is shown
_AT_THE_START = (
    "The clock starts when you move. The orange dots are what the lidar, a spinning laser, sees."
)


class DriveGame(Drive):
    """The Drive screen as a game in the built-in simulator, with a card at the end of each try."""

    def __init__(self, app: App, options: DriveOptions, caption: Caption) -> None:
        self._options = options
        self._caption = caption
        request = RunRequest.of(options.settings)
        self._world = request.world
        self._solver = request.algorithm
        super().__init__(app, self._new_source(app), options.sight)
        self.take_wheel()

    def restart(self) -> None:
        self.source.close()
        self.card = None
        self.begin(self._new_source(self.app), self._options.sight)
        self.take_wheel()

    def arrow(self, heading: Heading) -> None:
        self.has_begun = True
        super().arrow(heading)

    def mouse_down(self, pixel: complex) -> None:
        super().mouse_down(pixel)
        if self._follows_mouse:
            self.has_begun = True

    def take_wheel(self) -> None:
        """Let the player drive, faster than real time: a real TurtleBot is too slow for a game."""
        if self.source.scene.driver is not Driver.PLAYER:
            super().take_wheel()
            self.source.set_speed(WATCHING)
            self.source.steer(STOP)

    def hand_back(self) -> None:
        self.has_had_help = True
        self.has_begun = True
        super().hand_back()

    def actions(self) -> list[Action]:
        return [
            arrows("drive"),
            Action("Enter", f"let {self._solver.title} drive", self.hand_back, "A"),
            Action("Space", "pause", self.toggle_pause, "X"),
            *self.speed_keys,
            *self.view_keys[:1],
            self.again,
            self.zoom_key,
            self.back_key,
        ]

    @property
    def again(self) -> Action:
        return Action("R", "again", self.restart, "Start")

    def advance(self, seconds: float) -> None:
        """Until the first input, time runs only until there is a scan and a map to look at."""
        if self.app.controls.direction:
            self.has_begun = True
        is_ready = self.source.scene.map is not None and len(self.source.scene.returns) > 0
        super().advance(0.0 if is_ready and not self.has_begun else seconds)
        result = self._simulation.result
        if result:
            self._time_over += seconds
            if self._time_over > _CARD_DELAY:
                self.show_result(result)

    @property
    def title(self) -> str:
        return self._caption.title

    def headline(self) -> tuple[str, Colour, str]:
        headline, colour, detail = super().headline()
        if self._is_players_turn:
            detail = self._objective if self.has_begun else _AT_THE_START
        return headline, colour, detail

    def show_result(self, result: RunResult) -> None:
        title = "Solved" if result.outcome is Outcome.SOLVED else "Not solved"
        text = f"{capitalised(result.summary)}."
        again = self.again._replace(key="Enter", pad="A")
        self.show_card(Card(title, [text], [again, self.back_key]))

    @property
    def _is_players_turn(self) -> bool:
        scene = self.source.scene
        return scene.driver is Driver.PLAYER and not scene.is_paused and not self.is_over

    @property
    def _objective(self) -> str:
        if self._world.goal is not None:
            return "Drive to the yellow ring"
        if self._world.mission.must_leave_outline:
            return "Get out of the maze"
        return f"Get out, to where no wall is within {self._world.mission.open_air:g} m"

    def _new_source(self, app: App) -> SimulationSource:
        self._simulation = SimulationSource(
            self._world, self._solver, WATCHING, in_real_time=app.in_real_time
        )
        self.has_had_help = False
        self.has_begun = False
        self._time_over = 0.0
        return self._simulation
