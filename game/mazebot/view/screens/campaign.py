"""The campaign's screen, and the cards that are shown before and after each level."""

from functools import partial

from pygame import Rect

from mazebot.maze.grid import Heading
from mazebot.outcome import Outcome
from mazebot.play.algorithms import title_of
from mazebot.play.campaign import MOST_STARS, Level, levels
from mazebot.sim.referee import RunResult
from mazebot.view.screen import Action, App, Caption, Card, Screen, arrows
from mazebot.view.screens.drive_game import DriveGame
from mazebot.view.screens.walk import Walk
from mazebot.view.screens.watch import Watch
from mazebot.view.ui import panel, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.sounds import Sound

_COLUMNS, _GAP, _WIDEST, _TALLEST = 3, 10, 1020, 104


class Campaign(Screen):
    """The screen that lists the levels. None is locked, so a teacher can begin anywhere."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        unplayed = (n for n, level in enumerate(levels()) if not app.saves.stars(level.name))
        self.chosen = next(unplayed, 0)

    def actions(self) -> list[Action]:
        play = Action("Enter", "play", lambda: self.play(self.chosen), "A")
        return [arrows("choose"), play, self.back_key]

    def arrow(self, heading: Heading) -> None:
        across, down = heading.value
        self.chosen = min(max(self.chosen + across + down * _COLUMNS, 0), len(levels()) - 1)
        self.app.sounds.play(Sound.STEP)

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        canvas.box(area, theme.BACKGROUND)
        head, grid = split(area.inflate(min(-48, _WIDEST - area.width), -16), "top", 64)
        won = sum(self.app.saves.stars(level.name) for level in levels())
        canvas.text("Campaign", size=theme.TITLE_SIZE, midleft=head.midleft)
        canvas.text(
            f"{won} of {MOST_STARS * len(levels())} stars", theme.FAINT, midright=head.midright
        )
        width = (grid.width + _GAP) // _COLUMNS
        height = min(grid.height // -(-len(levels()) // _COLUMNS), _TALLEST)
        for number in range(len(levels())):
            row, column = divmod(number, _COLUMNS)
            corner = grid.left + column * width, grid.top + row * height
            self._tile(canvas, Rect(corner, (width - _GAP, height - _GAP)), number)

    def play(self, number: int) -> None:
        level, self.chosen = levels()[number], number
        self.app.back_to(self)
        caption = Caption(level.title, level.rule, level.par)
        screen: Screen
        if level.sight:
            screen = DriveGame(self.app, level.drive_options, caption, self._after_driving)
        else:
            screen = Walk(self.app, level.rules, caption, self._after_walking)
        self.app.open(screen)
        actions = [Action("Enter", "begin", screen.close_card, "A")]
        if level.defeats:
            actions.append(Action("T", "compare algorithms", partial(self._compare, level), "X"))
        title = f"{number + 1}. {level.title}"
        screen.show_card(Card(title, [level.story, level.rule], [*actions, screen.back_key]))

    def _tile(self, canvas: Canvas, rect: Rect, number: int) -> None:
        level, is_hovered = levels()[number], canvas.clickable(rect, partial(self.play, number))
        if number == self.chosen:
            canvas.box(rect.inflate(4, 4), theme.ACCENT, 10)
        canvas.box(rect, theme.KEY if is_hovered else theme.PANEL, 8)
        inner = rect.inflate(-28, -28)
        canvas.text(f"{number + 1}. {level.title}", room=inner.width, topleft=inner.topleft)
        kind = "TurtleBot" if level.sight else title_of(level.algorithm)
        canvas.text(kind, theme.FAINT, theme.SMALL_SIZE, bottomleft=inner.bottomleft)
        stars = self.app.saves.stars(level.name)
        panel.stars(canvas, stars, (inner.right - 54, inner.bottom - 8), 10)

    def _compare(self, level: Level) -> None:
        assert level.defeats
        entries = [
            (level.maze_for_previous_algorithm, level.defeats),
            (level.maze, level.algorithm),
        ]
        self.app.open(Watch(self.app, entries, level.seed))

    def _after_walking(self, walk: Walk) -> Card:
        player, par = walk.game.player, levels()[self.chosen].par
        score = (
            f"{player.moves} moves" if player.sheet.costs is None else f"A cost of {player.cost:g}"
        )
        shortfall = "hints" if walk.game.has_had_hints else ""
        return self._ending(player.cost, f"{score}; par is {par:g}.", shortfall, walk.again)

    def _after_driving(self, drive: DriveGame, result: RunResult) -> Card:
        if result.outcome is not Outcome.SOLVED:
            return drive.default_ending(result)
        seconds = int(result.sim_time)
        time, par = map(panel.clock, (seconds, levels()[self.chosen].par))
        shortfall = (
            "the solver" if drive.has_had_help else "touching a wall" if result.contacts else ""
        )
        return self._ending(seconds, f"It took {time}; par is {par}.", shortfall, drive.again)

    def _ending(self, score: float, text: str, shortfall: str, again: Action) -> Card:
        level, saves = levels()[self.chosen], self.app.saves
        stars, best = level.stars(score, unaided=not shortfall), saves.best(level.name)
        saves.record(level.name, score, stars)
        if stars < MOST_STARS:
            text += (
                " For more stars, finish within par."
                if stars == 1
                else f" For a third star, finish without {shortfall}."
            )
        elif best is not None and score < best:
            text += " That is a new best."
        onward = Action("Enter", "all levels", self.app.back, "A")
        if level is not levels()[-1]:
            onward = Action("Enter", "next level", partial(self.play, self.chosen + 1), "A")
        return Card(level.title, [text, level.lesson], [onward, again, self.back_key], stars)
