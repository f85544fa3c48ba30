"""The screen for playing on foot: free play, the maze of the day, or a race."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from pygame import Rect

from mazebot.algorithms.engine.algorithm import Tool
from mazebot.algorithms.on_grid import solve
from mazebot.core.outcome import Outcome
from mazebot.maze.cells.graph import Move
from mazebot.maze.cells.grid import Heading
from mazebot.maze.cells.tower import Tower, is_of_pixels
from mazebot.play.debugger.playback import Playback
from mazebot.play.free_play.game import Game, Rules
from mazebot.play.mazes import fingerprint
from mazebot.play.runner import Runner, move_of
from mazebot.view.grid.sprites import Character, middle_of
from mazebot.view.grid.tiles import Tiles, grid_lens
from mazebot.view.screen import Action, App, Caption, Card, Screen, arrows
from mazebot.view.screens.free_play.result import Result, ShownWalk, best_way
from mazebot.view.ui import theme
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


class WalkScreen(Screen):
    """The screen on which the player walks through a maze, cell by cell."""

    def __init__(
        self, app: App, rules: Rules, caption: Caption, others: Sequence[ShownWalk] = ()
    ) -> None:
        """`others` are more walks, to be compared with the player's at the end."""
        super().__init__(app)
        self._others = others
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
        game = Game(self._rules)
        layers = game.player.layers
        self.game = game
        self.card = None
        self.lenses = [grid_lens(None if is_of_pixels(self._rules.maze) else layers)]
        self._you = Character(game.player, layers, theme.ROBOT)
        self._rival = Character(game.rival.runner, layers, theme.RIVAL) if game.rival else None
        self._tiles: Tiles | None = None  # as last drawn
        self._until_step = 0.0  # s until the mouse button makes its next move
        self._time_over = 0.0  # s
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
            actions.append(Action("Space", self._rules.algorithm.action, game.plan, "X"))
        price = "" if game.has_had_hints else " (then no best score)"
        hints = Action("H", f"hints{price}", game.toggle_hints, "Y")
        again = Action("R", "again", self.restart, "Start")
        return [*actions, hints, again, self.zoom_key, self.back_key]

    def arrow(self, heading: Heading) -> None:
        stride = _STRIDE if is_of_pixels(self._rules.maze) else 1
        made = [self._move(move_of(heading)) for _ in range(stride)]
        if not any(made) and not self.game.is_over:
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
        if game.is_over:
            self._time_over += seconds
        if self._time_over > CHEERING:
            self.app.replace(Result(self.app, self._outcome(), self._walks()))

    def draw(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        game = self.game
        panel = Panel(canvas, area, self._caption.title)
        self._fill_panel(panel)
        strip, board = split(panel.rest, "bottom", _HINT_HEIGHT)
        canvas.box(strip, theme.BACKGROUND)
        if game.hint:
            canvas.paragraph(str(game.hint), strip.inflate(-36, -8), theme.ACCENT, theme.BODY_SIZE)
        elif game.planner and not game.planner.solution:
            canvas.paragraph(game.planner.state.rule.capitalize(), strip.inflate(-36, -8))
        self._draw_maze(canvas, board, seconds)

    def _draw_maze(self, canvas: Canvas, area: Rect, seconds: float) -> None:
        game = self.game
        layers = game.player.layers
        you = self._you
        sprites = [self._rival, you] if self._rival else [you]
        for sprite in sprites:
            sprite.glide(seconds)
        tiles = Tiles(canvas.part(area), layers, self.lenses[0], you.position, seconds)
        self._tiles = tiles.draw()
        if game.hint and game.hint.move:
            across, down, floors = game.hint.move
            if not floors:
                tiles.point_the_way(you.position, across, down)
        if game.rival:
            for end in self._rules.maze.ends():
                if layers.shown[layers.at(end)]:
                    tiles.icon(middle_of(layers, end), "flag")
        for sprite in sprites:
            tiles.draw_runner(sprite)

    def _fill_panel(self, panel: Panel) -> None:
        game = self.game
        player = self.game.player
        caption = self._caption
        if caption.rule:
            panel.paragraph(caption.rule, theme.TEXT)
        panel.paragraph(f"Tools and hints: {self._rules.algorithm.title}", theme.NEUTRAL)
        panel.reserve(6)
        panel.row("Moves" if player.layers.costs is None else "Cost", f"{player.cost:g}")
        panel.row("Time", clock(game.time))
        if game.rival:
            self._add_rival(panel, game.rival)
        panel.reserve(10)
        show_tools(panel, player)

    def _add_rival(self, panel: Panel, rival: Playback) -> None:
        game = self.game
        panel.row(rival.algorithm.title, str(rival.runner.moves), theme.RIVAL)
        if game.rival_is_out:
            panel.paragraph("It got there first")
        elif rival.solution and rival.solution.outcome is Outcome.FAULT:
            panel.paragraph(rival.state.rule)
        elif rival.solution:
            panel.paragraph("It has given up")
        elif not game.player.moves:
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
        off = self._tiles.camera.on_floor(pixel) - middle_of(player.layers, player.cell)
        for heading in headings_towards(off):
            is_nearer = abs(off - heading.direction) < abs(off)
            if is_nearer and move_of(heading) in player.ways().values():
                self._until_step = _MOUSE_STEP
                self._move(move_of(heading))
                return

    def _outcome(self) -> Card:
        game = self.game
        again = Action("Enter", "again", self._play_again, "A")
        if game.rival and game.rival_is_out:
            left = solve(game.rules.maze, "wave", start=game.player.cell).length
            text = [
                f"You were {left} moves from the flag.",
                "«Esc» shows the settings, where you can lower its pace.",
            ]
            return Card(f"{game.rival.algorithm.title} won", text, [again])
        title = "You won the race" if game.rival else "You made it"
        return Card(title, [self._summary(), *self._record_score()], [again])

    def _summary(self) -> str:
        player = self.game.player
        best = solve(self._rules.maze, "dijkstra")
        text = f"{player.moves} moves in {clock(self.game.time)}."
        if player.layers.costs is None:
            return f"{text} The shortest way takes {best.length}."
        return f"{text} They cost {player.cost:g}, and the cheapest way costs {best.cost:g}."

    def _record_score(self) -> list[str]:
        """Save the score if it counts, and return what there is to say about it."""
        if self.game.has_had_hints:
            return ["With hints, it does not count as a best score."]
        name = fingerprint(self._rules.maze)
        cost = self.game.player.cost
        best = self.app.saves.best(name)
        self.app.saves.record(name, cost)
        if best is None:
            return []
        return ["That is a new best." if cost < best else f"Your best is {best:g}."]

    def _play_again(self) -> None:
        self.app.replace(WalkScreen(self.app, self._rules, self._caption, self._others))

    def _walks(self) -> list[ShownWalk]:
        """Return the player's walk, an algorithm's, and the best one."""
        game = self.game
        rules = self._rules
        algorithm = rules.rival or rules.algorithm
        note = ""
        theirs: Sequence[Any]
        if game.rival:
            theirs = game.rival.runner.walk
            if not game.rival_is_out:
                left = solve(rules.maze, "wave", start=theirs[-1]).length
                note = f"still {left} moves from the flag"
        else:
            theirs = solve(rules.maze, algorithm, seed=rules.seed, max_steps=_LONGEST_SHOWN).walk
        return [
            ShownWalk("You", rules.maze, game.player.walk, theme.ROBOT),
            *self._others,
            ShownWalk(algorithm.title, rules.maze, theirs, theme.RIVAL, note=note),
            best_way(rules.maze),
        ]


def show_tools(panel: Panel, player: Runner) -> None:
    if isinstance(player.maze, Tower):
        panel.stairs(player.cell[2])
    if Tool.COMPASS in player.tools:
        panel.compass(player.heading, player.bearing)
    if Tool.COUNTER in player.tools:
        panel.counter(90 * player.counter)
    if Tool.CHALK in player.tools:
        counts = Counter(player.marks.values())
        panel.chalk(counts[1], counts[2])
    if Tool.STRING in player.tools:
        panel.row("String length", str(len(player.string) - 1))
