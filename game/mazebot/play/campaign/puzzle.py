"""A chapter's puzzle: get the program through thirty mazes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from mazebot.maze.cells.grid import Maze
from mazebot.play.campaign.maze_family import MazeFamily
from mazebot.play.saves import Saves
from mazebot.play.workshop.card_run import CardRun
from mazebot.play.workshop.cards import CardProgram
from mazebot.play.workshop.program_slot import ProgramSlot

_FOR_FEWER_MOVES = "The order of the cards decides which way the mouse tries first."


class Goal(NamedTuple):
    """What one star asks for."""

    text: str
    is_won: bool


@dataclass(frozen=True)
class Puzzle:
    """A wall of mazes that one program must all solve."""

    name: str
    title: str
    brief: str
    lesson: str
    slot: ProgramSlot  # its model solves them all, and sets the moves for a star
    hints: list[str]  # towards the model
    shortest: CardProgram  # sets the cards for a star
    shortest_hint: str
    family: MazeFamily
    seeds: list[int]
    clock: int | None = None  # the most moves in each maze

    @cached_property
    def mazes(self) -> list[Maze]:
        return [self.family.maze(seed) for seed in self.seeds]

    @cached_property
    def most_moves(self) -> int:
        return sum(CardRun(maze, self.slot.model).finish().moves for maze in self.mazes)

    def is_solved_by(self, program: CardProgram) -> bool:
        return all(CardRun(maze, program, self.clock).finish().has_arrived for maze in self.mazes)

    def goals(self, saves: Saves) -> list[Goal]:
        """Return the three stars. Two programs may have won the last two."""
        cards = saves.best(f"{self.name}/cards")
        moves = saves.best(f"{self.name}/moves")
        fewest = len(self.shortest)
        return [
            Goal(f"Solve all {len(self.seeds)}", cards is not None),
            Goal(f"With only {fewest} cards", cards is not None and cards <= fewest),
            Goal(f"In {self.most_moves} moves or fewer", bool(moves and moves <= self.most_moves)),
        ]

    def record(self, saves: Saves, cards: int, moves: int) -> None:
        saves.record(f"{self.name}/cards", cards)
        saves.record(f"{self.name}/moves", moves)
        saves.record(self.name, stars=sum(goal.is_won for goal in self.goals(saves)))

    def hints_for(self, saves: Saves) -> list[str]:
        """Return the hints for the next star, each of which gives more away than the last."""
        is_solved, has_few_cards, has_few_moves = (goal.is_won for goal in self.goals(saves))
        if is_solved and not has_few_cards:
            return [self.shortest_hint, *_card_by_card(self.shortest)]
        if is_solved and not has_few_moves:
            return [_FOR_FEWER_MOVES, *_card_by_card(self.slot.model)]
        return [*self.hints, *_card_by_card(self.slot.model)]


def _card_by_card(program: CardProgram) -> list[str]:
    cards = [f"{row}: {card.when}." for row, card in enumerate(program, 1)]
    beginnings = [" ".join(cards[:count]) for count in range(1, len(cards))]
    return [*(f"Begin with {text}" for text in beginnings), f"Try {' '.join(cards)}"]
