"""The stop that ends a chapter, in which the player's program drives the robot."""

from functools import partial

from mazebot.core.outcome import Outcome
from mazebot.play.campaign.robot_trial import RobotTrial
from mazebot.play.saves import MOST_STARS
from mazebot.runs.simulated_run import FinishedRun
from mazebot.view.screen import Action, App, Card
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.workshop.cards_drive import CardsDrive, in_plain_words
from mazebot.view.screens.workshop.saved_program import save_key
from mazebot.view.ui.panel import clock


class TrialDrive(CardsDrive):
    """The drive, with its stars. A trial against the clock is followed by a speed run."""

    def __init__(self, app: App, trial: RobotTrial, setting: Setting) -> None:
        program = trial.slot.load(app.saves)
        self._first_run = trial.request(program)
        super().__init__(app, trial.title, program, self._first_run)
        self.trial = trial
        self._setting = setting
        self._search: FinishedRun | None = None
        aim = "finds the ring" if trial.maze.goals else "gets out"
        text = [trial.brief, f"You win three stars if it {aim}."]
        begin = Action("Enter", "drive", self.close_card, "A")
        self.card = Card(trial.title, text, [begin, self.back_key])

    @property
    def again(self) -> Action:
        return Action("R", "again", partial(self.drive, self._first_run), "Start")

    @property
    def time_limit(self) -> float | None:
        return self.trial.clock if self._request is self._first_run else None

    def result_card(self, result: FinishedRun) -> Card:
        trial = self.trial
        onward = self._setting.onward
        text = in_plain_words(result)
        if self._search and self._request is not self._first_run:
            text = f"The search took {clock(self._search.sim_time)}. Then the speed run: {text}"
            save = save_key(self, lambda: self.program, trial.maze)
            return Card("The contest", [text, trial.lesson], [onward, save], MOST_STARS)
        if result.outcome is not Outcome.SOLVED:
            actions = [self._setting.to_the_cards, onward._replace(key="N", pad="X"), self.look_key]
            return Card("Not this time", [text], actions)
        self.app.saves.record(trial.name, result.sim_time, MOST_STARS)
        if trial.clock is None:
            return Card("It did it", [text, trial.lesson], [onward, self.look_key], MOST_STARS)
        self._search = result
        race = partial(self.drive, self._first_run.second_run(result))
        return Card("In time", [text], [Action("Enter", "speed run", race, "A")], MOST_STARS)
