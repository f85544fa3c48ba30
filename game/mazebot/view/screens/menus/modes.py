"""What each item of the main menu opens. Most show a form first, and then a screen."""

import datetime
from pathlib import Path

from mazebot.algorithms.engine.algorithm import Algorithm
from mazebot.algorithms.registry import ALGORITHMS, DEFAULT_ALGORITHM, FOR_ROBOTS
from mazebot.algorithms.wave import WAVE
from mazebot.maze.cells.grid import Maze
from mazebot.maze.cells.tower import is_of_pixels
from mazebot.maze.floor.layout import SHAPES
from mazebot.maze.generate.carving import GENERATORS
from mazebot.maze.generate.recipe import BLANK
from mazebot.play.algorithms import IN_THE_GAME
from mazebot.play.campaign.shelf import programs_of
from mazebot.play.drive_options import DriveOptions, Sight
from mazebot.play.editor import draft
from mazebot.play.free_play.game import RIVAL_PACE, Rules
from mazebot.play.mazes import recipe_of_day
from mazebot.play.runner import Fog
from mazebot.play.workshop.card_run import CardRun
from mazebot.robot.profiles import ROBOTS
from mazebot.sim.run_settings import RunSettings
from mazebot.view.screen import App, Caption, Screen
from mazebot.view.screens.campaign.journey import Journey
from mazebot.view.screens.debugger.watch import Watch
from mazebot.view.screens.editor.editor import Editor
from mazebot.view.screens.free_play.challenge import Challenge
from mazebot.view.screens.free_play.drive_game import DriveGame
from mazebot.view.screens.free_play.result import ShownWalk
from mazebot.view.screens.free_play.walk import WalkScreen
from mazebot.view.screens.menus.form import Choice, FormRow, Number
from mazebot.view.screens.menus.items import MenuItem
from mazebot.view.screens.menus.players import Players
from mazebot.view.screens.menus.setup import Mode, Setup
from mazebot.view.ui import theme

_NOBODY = "nobody"
_RACE = "Find the flag first. «Esc» shows the settings."
_NO_PROGRAM = "Build a program in the campaign, and it plays too."
_LARGEST = 300  # cells a side; more take too long to preview
_LARGEST_DRIVEN = 24  # cells a side; more take too long to drive
_FOGS = {"none": "None", "lifts": "Lifts as you go", "closes": "Closes behind you"}


def open_item(app: App, item: MenuItem) -> None:
    if item is MenuItem.CAMPAIGN:
        app.open(Journey(app))
    elif item is MenuItem.CHALLENGE:
        app.open(Challenge(app))
    elif item is MenuItem.MAZE_OF_THE_DAY:
        app.open(_maze_of_the_day(app))
    elif item is MenuItem.PLAYERS:
        app.open(Players(app))
    else:
        setup = Setup(app, item.title, _MODES[item])
        app.open(setup)
        if item is MenuItem.RACE:  # its form is behind it, for those who want another race
            setup.new_seed()
            setup.start()


def play_file(home: Screen, name: str) -> None:
    """Start free play in the maze of that name. If it cannot be read, no screen is closed."""
    app = home.app
    setup = Setup(app, MenuItem.FREE_PLAY.title, _MODES[MenuItem.FREE_PLAY])
    setup.choose(name)
    app.back_to(home)
    app.open(setup)
    setup.start()


def _maze_of_the_day(app: App) -> Screen:
    recipe = recipe_of_day(datetime.date.today())
    maze = recipe.maze()
    program = programs_of(app.saves)[0].load(app.saves)
    run = CardRun(maze, program).finish()
    rival = f"Your program takes {run.moves}." if run.has_arrived else "Your program fails in it."
    walks = [ShownWalk("Your program", maze, run.walk, theme.TRAIL)] if program else []
    aim = "Find the door in the outer wall, in as few moves as you can."
    text = f"{aim} {rival if program else _NO_PROGRAM} Its code is {recipe}"
    rules = Rules(maze, ALGORITHMS[DEFAULT_ALGORITHM], Fog.LIFTS)
    return WalkScreen(app, rules, Caption(MenuItem.MAZE_OF_THE_DAY.title, text), walks)


def _offered(app: App) -> list[Algorithm]:
    if app.own_algorithm:
        return [*IN_THE_GAME, app.own_algorithm]
    return list(IN_THE_GAME)


def _algorithm_in(form: Setup, label: str) -> Algorithm:
    return next(algorithm for algorithm in _offered(form.app) if algorithm.name == form[label])


def _choice_of(label: str, algorithms: list[Algorithm], default: str) -> Choice:
    titles = {algorithm.name: algorithm.title for algorithm in algorithms}
    return Choice(label, list(titles), default, titles.__getitem__)


def _own_first(label: str, algorithms: list[Algorithm]) -> Choice:
    """Return a choice that starts at the player's own algorithm, if that is among them."""
    choice = _choice_of(label, algorithms, DEFAULT_ALGORITHM)
    for algorithm in algorithms:
        if algorithm.is_users:
            choice.value = algorithm.name
            choice.starts_as_saved = False
    return choice


def _rows_on_foot(app: App) -> list[FormRow]:
    guides = [algorithm for algorithm in IN_THE_GAME if algorithm.gives_hints]
    return [
        Choice("Fog", list(_FOGS), "lifts", _FOGS.__getitem__),
        _choice_of("Tools", guides, DEFAULT_ALGORITHM),
    ]


def _rows_of_a_race(app: App) -> list[FormRow]:
    """The rival cannot be a planner, because the fog hides the map."""
    rivals = [one for one in _offered(app) if one.runs_on_grid and not one.needs_map]
    return [
        *_rows_on_foot(app),
        _own_first("Rival", rivals),
        Number("Its pace", 1, 20, RIVAL_PACE, unit=" a second"),
    ]


def _rows_of_watching(app: App) -> list[FormRow]:
    algorithms = [algorithm for algorithm in _offered(app) if algorithm.runs_on_grid]
    titles = {_NOBODY: "Nobody"} | {algorithm.name: algorithm.title for algorithm in algorithms}
    return [
        _own_first("Algorithm", algorithms),
        Choice("Beside", list(titles), WAVE.name, titles.__getitem__),
    ]


def _rows_of_driving(app: App) -> list[FormRow]:
    solvers = [ALGORITHMS[name] for name in FOR_ROBOTS]
    if app.own_algorithm and app.own_algorithm.runs_on_robot:
        solvers.append(app.own_algorithm)
    return [
        Choice("Walls", list(SHAPES), "crooked"),
        Choice("View", [sight.value for sight in Sight], Sight.TRUTH.value),
        Choice("Robot", list(ROBOTS), "burger"),
        _own_first("Solver", solvers),
    ]


def _fog(form: Setup) -> Fog:
    """A maze of pixels has no fog: the player sees a few cells, which is less than a corridor."""
    return Fog.NONE if is_of_pixels(form.maze) else Fog(form["Fog"])


def _play(form: Setup) -> Screen:
    rules = Rules(form.maze, _algorithm_in(form, "Tools"), _fog(form), form["Seed"])
    return WalkScreen(form.app, rules, Caption(form.title))


def _race(form: Setup) -> Screen:
    guide = _algorithm_in(form, "Tools")
    rival = _algorithm_in(form, "Rival")
    rules = Rules(form.maze, guide, _fog(form), form["Seed"], rival, form["Its pace"])
    return WalkScreen(form.app, rules, Caption(form.title, _RACE))


def _watch(form: Setup) -> Screen:
    contenders = [(form.maze, _algorithm_in(form, "Algorithm"))]
    if form["Beside"] != _NOBODY:
        contenders.append((form.maze, _algorithm_in(form, "Beside")))
    return Watch(form.app, contenders, form["Seed"])


def _drive(form: Setup) -> Screen:
    has_own_walls = isinstance(form.maze, Maze) and form.maze.floor_plan is not None
    shape = RunSettings.shape if has_own_walls else form["Walls"]
    settings = RunSettings(form.maze, form["Solver"], form["Robot"], seed=form["Seed"], shape=shape)
    return DriveGame(form.app, DriveOptions(settings, Sight(form["View"])), Caption(form.title))


def _edit(form: Setup) -> Screen:
    """Open the editor. Saving replaces only a maze that the editor made, and no other file."""
    path = Path(form["Maze"])
    is_own = path in form.app.saves.own_mazes()
    return Editor(form.app, draft.Draft(form.maze, path if is_own else None))


def _is_foggy(form: Setup) -> bool:
    return Fog(form["Fog"]) is not Fog.NONE


def _is_blind(form: Setup) -> bool:
    return Sight(form["View"]) is not Sight.TRUTH


_MODES = {
    MenuItem.FREE_PLAY: Mode(_play, (15, 11), _LARGEST, _rows_on_foot, _is_foggy),
    MenuItem.RACE: Mode(_race, (11, 9), _LARGEST, _rows_of_a_race, _is_foggy),
    MenuItem.WATCH: Mode(_watch, (13, 13), _LARGEST, _rows_of_watching),
    MenuItem.DRIVE: Mode(_drive, (5, 5), _LARGEST_DRIVEN, _rows_of_driving, _is_blind),
    MenuItem.EDITOR: Mode(_edit, (9, 7), draft.LARGEST, sources=(BLANK, *GENERATORS)),
}
