"""The workshop's puzzles, read from `puzzles.yaml`. docs/developer/README.md has the format."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from mazebot.config.yaml_file import read_yaml
from mazebot.maze.cells.grid import Maze
from mazebot.maze.generate.generators import generate
from mazebot.play.saves import Saves
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import CardProgram, names_of, program_of

MAZES_ON_THE_WALL = 30
MOST_CARDS = 6

_FILE = Path(__file__).with_name("puzzles.yaml")


@dataclass(frozen=True)
class Puzzle:
    """A hand of cards, and a wall of mazes that one program must all solve."""

    name: str
    title: str
    brief: str
    lesson: str
    hand: CardProgram
    solution: CardProgram
    tempting: list[CardProgram]  # wrong answers, each of which some maze defeats
    seeds: list[int]
    best: tuple[int, int]  # the fewest cards known, and the fewest moves over the whole wall
    size: int = 6  # cells a side
    loops: int = 0  # per cent of the dead ends that are opened
    has_goal: bool = False  # in place of an exit
    slots: int = MOST_CARDS
    is_finale: bool = False

    @cached_property
    def mazes(self) -> list[Maze]:
        return [self.maze_of(seed) for seed in self.seeds]

    def maze_of(self, seed: int) -> Maze:
        """Return the maze of this seed. A goal is in the last cell that the solution finds."""
        maze = generate(self.size, self.size, seed=seed, braid=self.loops / 100)
        if not self.has_goal:
            return maze
        for cell, side in maze.rim():
            maze.add_wall(cell, side)
        walk = CardRun(maze, self.solution).finish().walk
        first_visits = list(dict.fromkeys(walk))
        return maze.between(goal=first_visits[-1])

    def stored_program(self, saves: Saves) -> CardProgram:
        cards = program_of(saves.setting(f"{self.name}/program", ""))
        return tuple(card for card in cards if card in self.hand)[: self.slots]

    def store(self, saves: Saves, program: CardProgram) -> None:
        saves.remember({f"{self.name}/program": names_of(program)})

    def scores(self, saves: Saves) -> tuple[float | None, float | None]:
        """The player's fewest cards and fewest moves, which two programs may have won."""
        return saves.best(f"{self.name}/cards"), saves.best(f"{self.name}/moves")

    def record(self, saves: Saves, cards: int, moves: int) -> None:
        """Save a win: one star, and one for each score that has matched the best known."""
        saves.record(f"{self.name}/cards", cards)
        saves.record(f"{self.name}/moves", moves)
        pairs = zip(self.scores(saves), self.best, strict=True)
        saves.record(self.name, stars=1 + sum((own or 0) <= best for own, best in pairs))


@cache
def puzzles() -> list[Puzzle]:
    made = []
    for name, fields in read_yaml(_FILE)["puzzles"].items():
        fields["hand"] = program_of(fields["hand"])
        fields["solution"] = program_of(fields["solution"])
        fields["tempting"] = [program_of(names) for names in fields["tempting"]]
        fields["best"] = tuple(fields["best"])
        made.append(Puzzle(f"workshop/{name}", **fields))
    return made
