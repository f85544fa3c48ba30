"""The screen for playing on foot: free play, the maze of the day, or a race."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect

from mazebot.algorithms.on_grid import solution_of, solve
from mazebot.core.outcome import Outcome
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.tower import Tower, is_of_pixels
from mazebot.play.algorithms import GAME_ALGORITHMS, Tool, title_of
from mazebot.play.free_play.game import Game, Rules
from mazebot.play.mazes import fingerprint
from mazebot.play.runner import Runner, move_of
from mazebot.view.grid.sprites import Character, middle_of
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Caption, Card, Screen, arrows
from mazebot.view.screens.free_play.result import Result, ShownWalk
from mazebot.view.ui import shapes, theme
from mazebot.view.ui.canvas import Canvas, split
from mazebot.view.ui.character import Mood
from mazebot.view.ui.controls import headings_towards
from mazebot.view.ui.panel import Panel, clock
from mazebot.view.ui.sounds import Sound

_HINT_HEIGHT = 58
_MOUSE_STEP = 0.13  # s
_STRIDE = 3  # moves for one key, in a maze of pixels
CHEERING = 0.9  # s from reaching the goal until the result is shown
_LONGEST_SHOWN = 50_000  # moves of an algorithm
_PLANS = {"dead-end-fill": "fill dead ends", "wave": "send the wave"}


class WalkScreen(Screen):
    """The screen on which the player walks through a maze, cell by cell."""

    def __init__(self, app: App, rules: Rules, caption: Caption) -> None:
        super().__init__(app)
        self._rules = rules
        self._caption = caption
        self._begin()

    def restart(self) -> None:
        self.close()
        self._begin()

    def close(self) -> None:
        if self.game.rival:
            self.game.rival.close()

    def _begin(self) -> None:
        self.game = game = Game(self._rules)
        sheet = game.player.sheet
        self.card = None
        self.lenses = [grid_lens(None if is_of_pixels(self._rules.maze) else sheet)]
        self._you = Character(game.player, sheet, theme.ROBOT)
        self._rival = Character(game.rival.runner, sheet, theme.RIVAL) if game.rival else None
        self._tiles: Tiles | None = None  # as last drawn
        self._until_step = self._time_over = 0.0  # s
        self._has_bumped = False

    def actions(self) -> list[Action]:
        game = self.game
        actions = [arrows("walk")]
        if isinstance(self._rules.maze, Tower):
            actions += [
                Action("U", "", partial(self._move, (0, 0, 1)), "RB"),
                Action("D", "stairs", partial(self._move, (0, 0, -1)), "LB"),
            ]
        if game.can_plan:
            actions.append(
                Action("Space", _PLANS.get(self._rules.algorithm, "plan"), game.plan, "X")
            )
        price = "" if game.has_had_hints else " (then no best score)"
        hints = Action("H", f"hints{price}", game.toggle_hints, "Y")
        again = Action("R", "again", self.restart, "Start")
        return [*actions, hints, again, self.zoom_key, self.back_key]

    def arrow(self, heading: Heading) -> None:
        stride = _STRIDE if is_of_pixels(self._rules.maze) else 1
        if not sum(self._move(move_of(heading)) for _ in range(stride)) and not self.game.is_over:
            self._you.bump(heading)

    def mouse_down(self, pixel: complex) -> None:
        self._until_step = 0.0
        self._step_towards(pixel)

    def advance(self, seconds: float) -> None:
        game = self.game
        controls = self.app.controls
        was_out = self.game.rival_is_out
        self._until_step -= seconds
        if controls.is_mouse_held and controls.pointer:
            self._step_towards(complex(*controls.pointer))
        game.advance(seconds)
        if game.rival_is_out and not was_out:
            self.app.sounds.play(Sound.LOSE)
            self._you.feel(Mood.DIZZY)
        self._time_over += seconds * game.is_over
        if self._time_over > CHEERING:
            self.app.replace(Result(self.app, self._outcome(), self._walks()))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        game = self.game
        panel = Panel(canvas, area, self._caption.title)
        self._fill_panel(panel)
        strip, board = split(panel.rest, "bottom", _HINT_HEIGHT)
        canvas.box(strip, theme.BACKGROUND)
        if text := str(game.hint or ""):
            canvas.paragraph(text, strip.inflate(-36, -8), theme.ACCENT, theme.BODY_SIZE)
        elif game.planner and not game.planner.solution:
            canvas.paragraph(game.planner.state.rule.capitalize(), strip.inflate(-36, -8))
        sprites = [*filter(None, [self._rival]), self._you]
        for sprite in sprites:
            sprite.glide(seconds)
        sheet = game.player.sheet
        self._tiles = Tiles(
            canvas.part(board), sheet, self.lenses[0], self._you.position, seconds
        ).draw()
        if game.hint and game.hint.move and not game.hint.move[2]:
            way = complex(*game.hint.move[:2])
            tip = [(theme.ACCENT, way * (0.55 + 0.15 * shapes.CHEVRON))]
            self._tiles.mark(self._you.position, tip)
        for end in self._rules.maze.ends() if game.rival else ():
            if sheet.shown[sheet.at(end)]:
                self._tiles.icon(middle_of(sheet, end), "flag")
        for sprite in sprites:
            self._tiles.draw_runner(sprite)

    def _fill_panel(self, panel: Panel) -> None:
        game = self.game
        player = self.game.player
        caption = self._caption
        panel.paragraph(title_of(self._rules.algorithm), theme.NEUTRAL, theme.BODY_SIZE)
        if caption.rule:
            panel.paragraph(caption.rule)
        panel.reserve(12)
        panel.row("Moves" if player.sheet.costs is None else "Cost", f"{player.cost:g}")
        panel.row("Time", clock(game.time))
        panel.reserve(14)
        show_tools(panel, player)
        if rival := game.rival:
            panel.reserve(14)
            panel.row(title_of(rival.algorithm), str(rival.runner.moves), theme.RIVAL)
            if game.rival_is_out or rival.solution:
                is_fault = rival.solution and rival.solution.outcome is Outcome.FAULT
                ending = rival.state.rule if is_fault else "It has given up"
                panel.paragraph("It got there first" if game.rival_is_out else ending)
            elif not player.moves:
                panel.paragraph("It starts when you do")

    def _move(self, move: Move) -> bool:
        has_moved = self.game.move(move)
        if has_moved:
            self.app.sounds.play(Sound.WIN if self.game.is_over else Sound.STEP)
            self._you.feel(Mood.GLAD if self.game.is_over else Mood.CALM)
        elif not (self._has_bumped or self.game.is_over):
            self.app.sounds.play(Sound.BUMP)
        self._has_bumped = not has_moved
        return has_moved

    def _step_towards(self, pixel: complex) -> None:
        """Take one step towards `pixel`, if an open way leads nearer to it."""
        player = self.game.player
        if self._until_step > 0 or not self._tiles or not self._tiles.holds(pixel):
            return
        off = self._tiles.camera.on_floor(pixel) - middle_of(player.sheet, player.cell)
        for heading in headings_towards(off):
            is_nearer = abs(off - heading.direction) < abs(off)
            if is_nearer and move_of(heading) in player.ways().values():
                self._until_step = _MOUSE_STEP
                self._move(move_of(heading))
                return

    def _outcome(self) -> Card:
        game = self.game
        saves = self.app.saves
        name = fingerprint(self._rules.maze)
        again = Action(
            "Enter",
            "again",
            lambda: self.app.replace(WalkScreen(self.app, self._rules, self._caption)),
            "A",
        )
        if game.rival and game.rival_is_out:
            title = title_of(game.rival.algorithm)
            left = solve(game.rules.maze, "wave", start=game.player.cell)
            text = [
                f"You were {left.length} moves from the flag.",
                "You can lower its pace before a race.",
            ]
            return Card(f"{title} won", text, [again])
        cost = game.player.cost
        best = saves.best(name)
        least = solve(game.rules.maze, "dijkstra")
        text = [f"{game.player.moves} moves in {clock(game.time)}."]
        if game.player.sheet.costs is None:
            text[0] += f" The shortest way takes {least.length}."
        else:
            text[0] += f" They cost {cost:g}, and the cheapest way costs {least.cost:g}."
        if game.has_had_hints:
            text.append("With hints, it does not count as a best score.")
        else:
            saves.record(name, cost)
            if best is not None:
                text.append("That is a new best." if cost < best else f"Your best is {best:g}.")
        return Card("You won the race" if game.rival else "You made it", text, [again])

    def _walks(self) -> list[ShownWalk]:
        game = self.game
        maze = self._rules.maze
        name = self._rules.algorithm
        seed = self._rules.seed
        theirs: Sequence[Any]
        if game.rival:
            name = game.rival.algorithm
            theirs = game.rival.runner.walk
        else:
            theirs = solution_of(maze, GAME_ALGORITHMS[name], seed, max_steps=_LONGEST_SHOWN).walk
        return [
            ShownWalk("You", maze, game.player.walk, theme.ROBOT),
            ShownWalk(title_of(name), maze, theirs, theme.RIVAL),
            ShownWalk("The best way", maze, solve(maze, "dijkstra").walk, theme.PATH),
        ]


def show_tools(panel: Panel, player: Runner) -> None:
    if isinstance(player.maze, Tower):
        panel.stairs(player.cell[2])
    if Tool.COMPASS in player.tools:
        panel.compass(player.bearing.direction, player.bearing.name)
    if Tool.COUNTER in player.tools:
        panel.counter(90 * player.counter)
    if Tool.CHALK in player.tools:
        counts = Counter(player.marks.values())
        panel.chalk(counts[1], counts[2])
    if Tool.STRING in player.tools:
        panel.row("String length", str(len(player.string) - 1))
