"""What a level shows alike on foot and in the robot: its first card, its tally and its result."""

import random
from collections.abc import Sequence
from functools import partial
from typing import Any

from mazebot.algorithms.on_grid import solution_of, solve
from mazebot.play.algorithms import GAME_ALGORITHMS, title_of
from mazebot.play.campaign.fresh_mazes import on_its_floor
from mazebot.play.campaign.lessons.attempt import LessonAttempt, stars_after
from mazebot.play.campaign.lessons.lesson import Work
from mazebot.play.campaign.level import Level
from mazebot.play.saves import MOST_STARS
from mazebot.view.screen import Action, App, Card, Screen
from mazebot.view.screens.campaign.stop import Setting
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.free_play.result import Result, ShownWalk
from mazebot.view.ui import theme
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.theme import Colour


def new_seed() -> int:
    return random.randrange(2**31)


def story_of(level: Level, screen: Screen) -> Card:
    actions = [Action("Enter", "begin", screen.close_card, "A"), demonstration(level, screen.app)]
    return Card(level.title, [level.story, level.rule], [*actions, screen.back_key])


def demonstration(level: Level, app: App) -> Action:
    """The key that shows the rule at work in another maze, beside the last level's."""
    before = [(on_its_floor(level.maze), level.defeats)] if level.defeats else []
    watch = partial(Watch, app, [*before, (level.maze, level.algorithm)], level.seed)
    return Action("T", "see it done", lambda: app.open(watch()), "Back")


def hint_key(attempt: LessonAttempt, faults: int) -> Action:
    price = "costs a star" if stars_after(faults + 1) < stars_after(faults) else "counts as a slip"
    return Action("H", f"hint ({price})", attempt.ask_for_hint, "Y")


def message_of(attempt: LessonAttempt, to_take_back: str) -> tuple[str, Colour]:
    if attempt.slip:
        return f"{attempt.slip.why} {to_take_back * (attempt.strayed_to is not None)}", theme.BAD
    if attempt.hint:
        is_chore = attempt.lesson.due in (Work.COUNT, Work.CHALK)
        return f"{attempt.hint[1]} {attempt.lesson.prompt * is_chore}", theme.ACCENT
    if attempt.lesson.is_shown:
        return "You have the idea. The mouse will do the rest.", theme.GOOD
    prompt = attempt.lesson.prompt
    return (
        (f"Wait! {prompt}", theme.BAD) if attempt.is_reminded and prompt else (prompt, theme.TEXT)
    )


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
        text = f"Slips and hints: {faults}. For three stars, do without any."
    app.saves.record(level.name, stars=stars)
    own = solution_of(maze, GAME_ALGORITHMS[level.algorithm], 0).walk
    walks = [
        ShownWalk(
            "You" if stars else "The solver",
            maze,
            walk,
            theme.ROBOT,
            [slip.cell for slip in attempt.slips],
        ),
        ShownWalk(title_of(level.algorithm), maze, own, theme.TRAIL),
        ShownWalk("The best way", maze, solve(maze, "dijkstra").walk, theme.PATH),
    ]
    if level.defeats:
        floor = on_its_floor(maze)
        before = solution_of(floor, GAME_ALGORITHMS[level.defeats], 0)
        note = "" if before.length else "it fails" if floor is maze else "it fails without stairs"
        shown = ShownWalk(title_of(level.defeats), floor, before.walk, theme.RIVAL, note=note)
        walks.insert(2, shown)
    card = Card(level.title, [text, level.lesson], [setting.onward, again], stars)
    return Result(app, card, walks, setting.look)
