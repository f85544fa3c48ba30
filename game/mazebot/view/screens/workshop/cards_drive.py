"""The finale: the player's cards drive the simulated robot, and are saved as Python."""

import random
import tempfile
from pathlib import Path

from mazebot.core.outcome import Outcome
from mazebot.play.drive_options import DriveOptions
from mazebot.play.workshop.puzzles import Puzzle
from mazebot.sim.referee import RunResult
from mazebot.sim.run_settings import RunSettings
from mazebot.system import text_files
from mazebot.view.screen import Action, App, Caption, Card, Screen, capitalised
from mazebot.view.screens.free_play.drive_game import DriveGame

_NAME = "my_cards"
_SPEED = 8  # times real time


def save_as_python(screen: Screen, source: str) -> None:
    path = screen.app.saves.save_program(_NAME, source)
    print(f"mazebot: your program is saved as {path}", flush=True)  # where it can be copied
    text = [
        f"It is {path.name}, in the folder {path.parent}",
        "Open it: your cards are at the top. From that folder, this grades it:",
        f"mazebot bench --algorithm {path.name}",
        "And with ROS 2, this lets it drive in Gazebo:",
        f"ros2 launch mazebot gazebo.launch.py algorithm:={path.name}",
    ]
    screen.show_card(
        Card("Saved as Python", text, [Action("Enter", "good", screen.close_card, "A")])
    )


class CardsDrive(DriveGame):
    """The Drive screen, in a crooked copy of a maze from the wall, with the cards at the wheel."""

    def __init__(self, app: App, puzzle: Puzzle, source: str) -> None:
        self._puzzle = puzzle
        self._source = source
        self._is_judged = False
        self._folder = tempfile.TemporaryDirectory()
        file = Path(self._folder.name) / f"{_NAME}.py"
        text_files.write(file, source)
        maze = random.choice(puzzle.mazes)
        seed = random.randrange(10_000)
        options = DriveOptions(RunSettings(maze, str(file), seed=seed, shape="crooked"))
        super().__init__(app, options, Caption("Your cards drive"))
        self.hand_back()
        self.source.set_speed(_SPEED)

    @property
    def again(self) -> Action:
        def open_another() -> None:
            self.app.replace(CardsDrive(self.app, self._puzzle, self._source))

        return Action("R", "another maze", open_another, "Start")

    def actions(self) -> list[Action]:
        return [
            Action("Space", "pause", self.toggle_pause, "X"),
            *self.speed_keys,
            *self.view_keys[:1],
            self._save,
            self.again,
            self.back_key,
        ]

    def take_wheel(self) -> None:
        """Only the cards drive."""

    def close(self) -> None:
        super().close()
        self._folder.cleanup()

    def show_result(self, result: RunResult) -> None:
        if self._is_judged:
            return
        self._is_judged = True
        text = [f"{capitalised(result.summary)}."]
        if result.outcome is not Outcome.SOLVED:
            back = Action("Enter", "back to the cards", self.app.back, "A")
            self.show_card(Card("Not this time", text, [back, self.again]))
            return
        text.append("It had only a lidar, its wheels and your cards. You can save them as Python.")
        save = self._save._replace(key="Enter")
        look = Action("Esc", "look", self.close_card, "B")
        self.show_card(Card("Your program did it", text, [save, self.again, look]))

    @property
    def _save(self) -> Action:
        return Action("S", "save as Python", lambda: save_as_python(self, self._source), "A")
