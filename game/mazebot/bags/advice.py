"""Tell the user why a bag may differ from its replay, and how to get a new one."""

from itertools import count
from pathlib import Path

from mazebot.bags.recording import is_taken
from mazebot.bags.run_note import read_note
from mazebot.bags.source import BagSource
from mazebot.bags.stored_settings import Provenance
from mazebot.system.shell import command_of
from mazebot.version import __version__


def advice_on(source: BagSource, made_by: Provenance | None, *, has_users_file: bool) -> str:
    """Return the advice for a bag that differs. It ends with a command, or else it is empty."""
    if made_by is None:
        return (
            "mazebot did not record this bag, so its commands are another program's. "
            f"To record the pilot's: {_record_the_replay(source)}"
        )
    if made_by.release == __version__:
        return ""
    why = (
        f"mazebot {made_by.release} recorded it, and this is {__version__}, whose pilot may drive "
        'differently. With --expect safe, or expect="safe", it need only drive safely.'
    )
    options = read_note(made_by.note, source.bag)
    if options is None:
        return (
            f"{why} To record this pilot's commands on the same scans: {_record_the_replay(source)}"
        )
    if options.missing_files:
        why += f" The run needs {' and '.join(options.missing_files)}, beside the bag."
    words = ["run", f"--again={Path(source.bag).as_posix()}"]
    if has_users_file:
        words.append(f"--algorithm={source.algorithm}")
    return f"{why} To record the run again: {_recording_command(words, source)}"


def _record_the_replay(source: BagSource) -> str:
    options = source._asdict()
    bag = Path(options.pop("bag")).as_posix()
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value]
    return _recording_command(
        ["replay", f"./{bag}" if bag.startswith("-") else bag, *flags], source
    )


def _recording_command(words: list[str], source: BagSource) -> str:
    """Complete a command so that it records in a new folder beside the bag."""
    bag = Path(source.bag).expanduser()
    folders = (Path(f"{bag}-{number}") for number in count(2))
    unused = next(folder for folder in folders if not is_taken(folder))
    return command_of(["mazebot", *words, "--headless", f"--record={unused.as_posix()}"])
