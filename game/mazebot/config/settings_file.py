"""Read a YAML file of `name: value` lines, such as a robot profile."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import yaml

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
    """Parse the YAML as nodes, because they keep line numbers and show a repeated setting."""
    try:
        document = yaml.compose(text.expandtabs(), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f"line {mark.line + 1}: " if mark else ""
        raise BadInputError(f"{where}not YAML; write 'name: value', and # before a title") from None
    if document is None:
        return {}
    if not isinstance(document, yaml.MappingNode):
        raise BadInputError(f"expected lines such as '{names[0]}: 0.1'")
    settings: dict[str, str] = {}
    for key, value in document.value:
        line = f"line {key.start_mark.line + 1}"
        if not (isinstance(key, yaml.ScalarNode) and isinstance(value, yaml.ScalarNode)):
            raise BadInputError(f"{line}: a setting takes one value")
        name = key.value.strip().lower().replace("-", "_")
        if name not in names:
            raise BadInputError(f"{line}: {unknown('setting', key.value, names)}")
        if name in settings:
            raise BadInputError(f"{line}: {name} is given twice")
        if not value.value:
            raise BadInputError(f"{line}: {name} has no value")
        settings[name] = value.value
    return settings
