"""All the programs that a player has, and the mazes that they have drawn against them."""

from contextlib import suppress

from mazebot.core.errors import BadInputError
from mazebot.maze.cells.grid import Maze
from mazebot.maze.formats import wall_code
from mazebot.play.campaign.chapters import chapters
from mazebot.play.saves import Saves
from mazebot.play.workshop.program_slot import SUFFIX, ProgramSlot

FRIENDS = ProgramSlot("friend", "A friend's program")


def programs_of(saves: Saves) -> list[ProgramSlot]:
    """Return the player's programs, beginning with that of their farthest chapter.

    The programs of stops that the campaign no longer has are among them. It is never empty.
    """
    in_campaign = [chapter.puzzle.slot for chapter in reversed(chapters())]
    names = [key.removesuffix(SUFFIX) for key in saves.settings if key.endswith(SUFFIX)]
    others = [
        ProgramSlot(name, name.rpartition("/")[2].replace("-", " ").capitalize())
        for name in reversed(names)
        if name not in [slot.name for slot in (*in_campaign, FRIENDS)]
    ]
    own = [slot for slot in (*in_campaign, *others) if slot.is_used(saves) and slot.load(saves)]
    return [*(own or in_campaign[-1:]), *([FRIENDS] if FRIENDS.is_used(saves) else [])]


def stored_maze(saves: Saves, name: str) -> Maze | None:
    with suppress(BadInputError):
        return wall_code.parse(saves.setting(f"{name}/maze", ""))
    return None


def store_maze(saves: Saves, name: str, maze: Maze) -> None:
    saves.remember({f"{name}/maze": wall_code.code_of(maze)})
