"""What every level shows, on foot or in the robot: its first card, its tally and its result."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.on_grid import solve
from mazebot.maze.cells.tower import Grid
from mazebot.play.campaign.fresh_mazes import on_its_floor
from mazebot.play.campaign.lessons.attempt import LessonAttempt, stars_after
from mazebot.play.campaign.lessons.lesson import Work
from mazebot.play.campaign.level import Level
from mazebot.play.saves import MOST_STARS
from mazebot.view.screen import Action, App, Card, Screen
from mazebot.view.screens.campaign.journey_stop import Setting
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.free_play.result import Result, ShownWalk, best_way
from mazebot.view.ui import theme
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.theme import Colour


def new_seed() -> int:
    return random.randrange(2**31)


def story_of(level: Level, screen: Screen) -> Card:
    actions = [Action("Enter", "begin", screen.close_card, "A"), demonstration(level, screen.app)]
    return Card(level.title, [level.story, level.rule], [*actions, screen.back_key])


def demonstration(level: Level, app: App) -> Action:
    """Return the key that shows the rule at work, beside the rule that this level defeats."""
    contenders = [(level.maze, level.algorithm)]
    if level.defeats:
        contenders.insert(0, (on_its_floor(level.maze), level.defeats))
    watch = partial(Watch, app, contenders, level.seed)
    return Action("T", "see it done", lambda: app.open(watch()), "Back")


def hint_key(attempt: LessonAttempt, faults: int) -> Action:
    price = "costs a star" if stars_after(faults + 1) < stars_after(faults) else "counts as a slip"
    return Action("H", f"hint ({price})", attempt.ask_for_hint, "Y")


def message_of(attempt: LessonAttempt, to_take_back: str) -> tuple[str, Colour]:
    """Return the text below the maze, and its colour."""
    lesson = attempt.lesson
    if attempt.slip and attempt.strayed_to is not None:
        return f"{attempt.slip.why} {to_take_back}", theme.BAD
    if attempt.slip:
        return attempt.slip.why, theme.BAD
    if attempt.hint and lesson.due in (Work.COUNT, Work.CHALK):
        return f"{attempt.hint[1]} {lesson.prompt}", theme.ACCENT
    if attempt.hint:
        return attempt.hint[1], theme.ACCENT
    if lesson.is_shown:
        return "You have the idea. The mouse will do the rest.", theme.GOOD
    if attempt.is_reminded and lesson.prompt:
        return f"Wait! {lesson.prompt}", theme.BAD
    return lesson.prompt, theme.TEXT


def add_tally(panel: Panel, faults: int, stars: int) -> None:
    panel.row("Slips and hints", str(faults), ink=theme.BAD if faults else theme.TEXT)
    panel.stars(stars)


def result_of(
    app: App,
    level: Level,
    attempt: LessonAttempt,
    setting: Setting,
    again: Action,
    *,
    walk: Sequence[Any],
    faults: int,
    shortfall: tuple[int, str] | None = None,
) -> Result:
    """Save the stars, and return the last screen. `shortfall` gives fewer stars, and the reason."""
    maze = attempt.runner.maze
    stars = stars_after(faults)
    text = "You kept to the rule all the way."
    if shortfall:
        stars, text = shortfall
    elif stars < MOST_STARS:
        text = f"Slips and hints: {faults}. For three stars, you must have none."
    app.saves.record(level.name, stars=stars)
    algorithm = level.algorithm
    slips = [slip.cell for slip in attempt.slips]
    walks = [
        ShownWalk("You" if stars else "The solver", maze, walk, theme.ROBOT, slips),
        ShownWalk(algorithm.title, maze, solve(maze, algorithm).walk, theme.TRAIL),
    ]
    if level.defeats:
        walks.append(_walk_of_the_defeated(maze, level.defeats))
    walks.append(best_way(maze))
    card = Card(level.title, [text, level.lesson], [setting.onward, again], stars)
    return Result(app, card, walks, setting.look)


def _walk_of_the_defeated(maze: Grid, algorithm: Algorithm) -> ShownWalk:
    floor = on_its_floor(maze)
    solution = solve(floor, algorithm)
    note = ""
    if not solution.length:
        note = "it fails" if floor is maze else "it fails without stairs"
    return ShownWalk(algorithm.title, floor, solution.walk, theme.RIVAL, note=note)
