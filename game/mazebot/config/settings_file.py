"""Read a YAML file of `name: value` lines, such as a robot profile."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from mazebot.config.yaml_file import parse_fields
from mazebot.core.errors import BadInputError, unknown
from mazebot.core.parsing import number
from mazebot.system.text_files import FilePath, reading

_MAX_FILE_SIZE = 100_000  # characters


@contextmanager
def reading_settings(
    what: str, path: FilePath, names: Collection[str], version: int
) -> Iterator[dict[str, str]]:
    """Yield the file's values as text, by name.

    A `BadInputError` that is raised inside the `with` block gets the file's name added. A setting's
    name may be written in any letter case, and with - instead of _.
    """
    with reading(what, path, _MAX_FILE_SIZE) as text:
        settings = _settings(text, [*names, "version"])
        if number("version", settings.pop("version", str(version))) != version:
            raise BadInputError(f"this mazebot reads version {version} of the format; upgrade it")
        yield settings


def _settings(text: str, names: list[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for field in parse_fields(text, example=f"{names[0]}: 0.1"):
        line = f"line {field.line}"
        name = field.name.strip().lower().replace("-", "_")
        if field.text is None:
            raise BadInputError(f"{line}: a setting takes one value")
        if name not in names:
            raise BadInputError(f"{line}: {unknown('setting', field.name, names)}")
        if name in settings:
            raise BadInputError(f"{line}: {name} is given twice")
        if not field.text:
            raise BadInputError(f"{line}: {name} has no value")
        settings[name] = field.text
    return settings
