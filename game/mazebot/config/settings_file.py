"""Read a YAML file of `name: value` lines, such as a robot profile."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from mazebot.config.yaml_file import YamlField, parse_fields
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
        known = [*names, "version"]
        fields = parse_fields(text, example=f"{known[0]}: 0.1")
        texts = [text_of(field) for field in fields]
        settings = dict(zip(by_name(fields, known), texts, strict=True))
        require_version(settings.pop("version", str(version)), version)
        yield settings


def require_version(text: str, version: int) -> None:
    if number("version", text) != version:
        raise BadInputError(f"this mazebot reads version {version} of the format; upgrade it")


def by_name(fields: Iterable[YamlField], names: Collection[str]) -> dict[str, YamlField]:
    """Return the fields by their names as we spell them. Refuse one that is unknown or repeated."""
    named: dict[str, YamlField] = {}
    for field in fields:
        name = re.sub(r"[- ]", "_", field.name.strip().lower())
        if name not in names:
            raise BadInputError(f"line {field.line}: {unknown('setting', field.name, names)}")
        if name in named:
            raise BadInputError(f"line {field.line}: {name} is given twice")
        named[name] = field
    return named


def text_of(field: YamlField) -> str:
    if field.text is None:
        raise BadInputError(f"line {field.line}: a setting takes one value")
    if not field.text:
        raise BadInputError(f"line {field.line}: {field.name} has no value")
    return field.text
