"""Read an assignment: a YAML file of tasks. docs/teacher/assignment.md has the format."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from mazebot.briefing.run_options import FILE_OPTIONS, GO_ON, PATIENCE, SPEED
from mazebot.config.assignment_file import LARGEST_FILE
from mazebot.config.options import Texts, options_of, values_for
from mazebot.config.settings_file import by_name, require_version, text_of
from mazebot.config.yaml_file import YamlField, parse_fields
from mazebot.core.errors import BadInputError, look_up
from mazebot.grading.cases import CASES_NAME, EntryKind, cases_for
from mazebot.grading.hand_in import KINDS, PROGRAMS, Answer
from mazebot.grading.points import Points
from mazebot.grading.reports import gradebook
from mazebot.sim.run_settings import RunSettings
from mazebot.system.text_files import naming_file, reading

VERSION = 1

_NAME = re.compile(r"[^\W_][\w .,()'*+/-]{0,59}")  # a spreadsheet takes none for a formula
_SWITCHES = {"grid", "entrance", GO_ON.name}
_AS_IN_YAML = {"yes": "true", "no": "false"}
_OF_THE_WHOLE = ("version", "title", "answer", "file", "command", "tasks")
_OF_A_RUN = [name for name in options_of(RunSettings) if name != "algorithm"]
_OF_THE_BENCH = ("grid", "seeds", "backend", SPEED.name, PATIENCE.name, GO_ON.name)
_OF_A_ROBOT = {*_OF_A_RUN, "backend", "par_time"} - {"maze"}
_OF_A_TASK = (*_OF_A_RUN, *_OF_THE_BENCH, *options_of(Points))


class Task(NamedTuple):
    """One task of an assignment."""

    name: str
    points: Points
    options: Texts  # of `run` and of `bench`, with `maze`


class Assignment(NamedTuple):
    """What a class is asked to hand in, and the tasks by which that is marked."""

    path: str
    title: str
    answer: Answer
    tasks: list[Task]

    def task_named(self, name: str | None) -> Task:
        """Find a task by its name or its number. The only one needs neither."""
        tasks = {str(number): task for number, task in enumerate(self.tasks, 1)}
        tasks |= {task.name.lower(): task for task in self.tasks}
        if not name and len(self.tasks) == 1:
            return self.tasks[0]
        if name and name.strip().lower() in tasks:
            return tasks[name.strip().lower()]
        listed = "; ".join(f"{number}: {task.name}" for number, task in enumerate(self.tasks, 1))
        raise BadInputError(f"give --task a name or a number from {self.path}, which has {listed}")


def read_assignment(path: str) -> Assignment:
    with reading("assignment", path, LARGEST_FILE) as text:
        fields = by_name(parse_fields(text, "answer: choose"), [*_OF_THE_WHOLE, *_OF_A_TASK])
        whole = {name: fields.pop(name) for name in _OF_THE_WHOLE if name in fields}
        if "version" in whole:
            require_version(text_of(whole["version"]), VERSION)
        answer = _answer_in(whole)
        listed = whole["tasks"].items if "tasks" in whole else None
        if not listed:
            raise BadInputError("tasks must be a list, with lines such as '- maze: plain'")
        folder = Path(path).parent
        shared = _options_in(fields, folder)
        tasks = list[Task]()
        for line, item in listed:
            own = _options_in(by_name(item, ["name", *_OF_A_TASK]), folder)
            with naming_file(f"the task at line {line}"):
                tasks += _tasks_of(_overriding(shared, own), answer)
                _require_own_names(tasks)
        title = text_of(whole["title"]) if "title" in whole else Path(path).stem
        return Assignment(path, title, answer, tasks)


def _answer_in(whole: dict[str, YamlField]) -> Answer:
    def listed(name: str) -> list[str]:
        return re.split(r"\s*,\s*|\s+or\s+", _joined(whole[name])) if name in whole else []

    kinds = tuple(look_up("answer", kind, {one: one for one in KINDS}) for kind in listed("answer"))
    command = text_of(whole["command"]) if "command" in whole else ""
    if command and not (len(kinds) == 1 and kinds[0] in PROGRAMS):
        raise BadInputError(f"command needs the answer {' or '.join(PROGRAMS)}")
    return Answer(kinds, tuple(listed("file")), command)


def _joined(field: YamlField) -> str:
    """Return a value as it is typed on the command line. A list, such as [1, 2], is 1,2 there."""
    return ",".join(field.texts) if field.texts else text_of(field)


def _options_in(fields: dict[str, YamlField], folder: Path) -> dict[str, str]:
    """A file is looked for beside the assignment. Any other name is one of mazebot's own."""
    options = {name: _joined(field) for name, field in fields.items()}
    for name in options.keys() & _SWITCHES:
        options[name] = _AS_IN_YAML.get(options[name].lower(), options[name])
    if "seed" in options:
        if "seeds" in options:
            raise BadInputError(f"line {fields['seed'].line}: give seed or seeds, not both")
        seed = options.pop("seed")
        options["seeds"] = f"{seed}-{seed}"
    for name in options.keys() & FILE_OPTIONS:
        path = folder / Path(options[name].replace("\\", "/")).expanduser()
        if path.suffix or os.path.isfile(path):
            options[name] = str(path)
    return options


def _overriding(shared: Texts, own: Texts) -> dict[str, str]:
    """Of the options for all tasks, a task gets those that can apply to it."""
    if own.get("grid", "").lower() == "true":
        shared = {name: text for name, text in shared.items() if name not in _OF_A_ROBOT}
    options = {**shared, **own}
    if "par_time" not in options and "for_time" not in own:
        options.pop("for_time", None)
    return options


def _tasks_of(options: dict[str, str], answer: Answer) -> list[Task]:
    """Return the task. One whose maze is `cases` becomes a task for each, with even points."""
    if "maze" not in options:
        raise BadInputError("it has no maze")
    points = Points(**values_for(Points, options))
    points.check()
    name = options.pop("name", "") or Path(options["maze"]).stem
    options = {key: text for key, text in options.items() if key not in Points._fields}
    if options["maze"] != CASES_NAME:
        return [Task(name, points, options)]
    cases = _cases_for(answer.kinds)
    each = points._replace(points=points.points / len(cases))
    return [Task(case, each, options | {"maze": case, "seeds": "1"}) for case in cases]


def _cases_for(kinds: Iterable[str]) -> list[str]:
    entry_kinds = {EntryKind.of(kind) for kind in kinds}
    if len(entry_kinds) != 1 or not (cases := cases_for(*entry_kinds)):
        raise BadInputError("cases needs one kind of answer: choose, plan, or drive or node")
    return cases


def _require_own_names(tasks: list[Task]) -> None:
    taken = [*gradebook.HEADINGS, gradebook.POINTS]
    for task in tasks:
        if task.name.lower() in taken:
            raise BadInputError(f"the name {task.name!r} is taken; give it another")
        if not _NAME.fullmatch(task.name):
            raise BadInputError(f"give it a short name of letters and digits, not {task.name!r}")
        taken.append(task.name.lower())
