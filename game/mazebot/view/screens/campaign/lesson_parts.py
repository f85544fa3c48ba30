"""What every level shows, on foot or in the robot: its first card, its tally and its result."""

import random
from collections.abc import Sequence

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.on_grid import solve
from mazebot.maze.cells.tower import Grid
from mazebot.play.campaign.lessons.attempt import FOR_TWO_STARS, LessonAttempt, stars_after
from mazebot.play.campaign.level import Level
from mazebot.view.screen import Action, App, Card, Screen
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.free_play.result import Result, ShownWalk, best_way
from mazebot.view.ui import theme
from mazebot.view.ui.looks import Look
from mazebot.view.ui.panel import Panel
from mazebot.view.ui.theme import Colour

_FOR_STARS = f"With 0 you win three stars. With 1 to {FOR_TWO_STARS} you win two."


def new_seed() -> int:
    return random.randrange(2**31)


def story_of(level: Level, screen: Screen) -> Card:
    actions = [Action("Enter", "begin", screen.close_card, "A"), demonstration(level, screen.app)]
    text = [level.story, level.rule]
    return Card(level.title, text, [*actions, screen.back_key], stressed=slice(1, None))


def demonstration(level: Level, app: App) -> Action:
    """Return the key that shows the rule at work, beside the rule that this level defeats."""
    contenders = [(level.maze, one) for one in (level.defeats, level.algorithm) if one]
    return Action("T", "see it done", lambda: app.open(Watch(app, contenders)), "Back")


def hint_key(attempt: LessonAttempt, faults: int) -> Action:
    price = (
        "costs a star" if stars_after(faults + 1) < stars_after(faults) else "counts as a mistake"
    )
    return Action("H", f"hint ({price})", attempt.ask_for_hint, "Y")


def message_of(attempt: LessonAttempt) -> tuple[str, Colour]:
    """Return the text below the maze, and its colour."""
    if attempt.slip:
        return attempt.slip.why, theme.BAD
    if attempt.hint:
        return attempt.hint[1], theme.ACCENT
    if attempt.lesson.is_shown:
        return "You have the idea. The game goes on for you.", theme.GOOD
    return attempt.lesson.prompt, theme.TEXT


def add_tally(panel: Panel, faults: int, stars: int) -> None:
    panel.row("Mistakes and hints", str(faults), ink=theme.BAD if faults else theme.TEXT)
    panel.paragraph(_FOR_STARS, lines=2)
    panel.stars(stars)


def result_of(
    app: App,
    level: Level,
    attempt: LessonAttempt,
    actions: Sequence[Action],
    look: Look,
    faults: int | None,
) -> Result:
    """Save the stars, and return the last screen. `faults` is None if the solver drove."""
    maze = attempt.runner.maze
    stars = 0 if faults is None else stars_after(faults)
    text = "You kept to the rule all the way." if attempt.lesson.has_rule else "You got out."
    if faults is None:
        text = "The solver drove. For stars, follow its rule yourself."
    elif faults:
        text = f"Mistakes and hints: {faults}. For three stars, you must have none."
    app.saves.record(level.name, stars=stars)
    slips = [slip.cell for slip in attempt.slips] if stars else []
    walks = [
        ShownWalk("You" if stars else "The solver", maze, attempt.runner.walk, theme.ROBOT, slips)
    ]
    if attempt.lesson.has_rule:
        walks.append(_walk_of(level.algorithm, maze, theme.TRAIL)._replace(title="The rule"))
    if level.defeats:
        walks.append(_walk_of(level.defeats, maze, theme.RIVAL))
    if maze.ends():
        walks.append(best_way(maze))
    return Result(app, Card(level.title, [text, level.lesson], actions, stars), walks, look)


def _walk_of(algorithm: Algorithm, maze: Grid, colour: Colour) -> ShownWalk:
    solution = solve(maze, algorithm)
    note = "it fails" if maze.ends() and not solution.length else ""
    return ShownWalk(algorithm.title, maze, solution.walk, colour, note=note)
