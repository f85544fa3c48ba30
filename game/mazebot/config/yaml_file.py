"""The one reader of YAML: for settings, assignments, ROS maps and the game's levels."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mazebot.core.errors import BadInputError

if TYPE_CHECKING:  # PyYAML is imported only when a file is read
    import yaml


class YamlField(NamedTuple):
    """One `name: value` of a YAML file.

    The value is kept as a node, so that a caller can have it as it was typed. YAML's own types
    would surprise a user: they read `no` as false, `010` as 8, and `1e-3` as text.
    """

    name: str
    line: int  # the first is 1
    node: yaml.Node

    @property
    def text(self) -> str | None:
        """The value as it was typed, or None if it is a list or has fields of its own."""
        return _text_of(self.node)

    @property
    def texts(self) -> list[str] | None:
        """The items as they were typed, or None if the value is not a list of single values."""
        import yaml

        if not isinstance(self.node, yaml.SequenceNode):
            return None
        if not all(isinstance(item, yaml.ScalarNode) for item in self.node.value):
            return None
        return [item.value for item in self.node.value]

    @property
    def items(self) -> list[tuple[int, list[YamlField]]] | None:
        """The line and the fields of each item, or None if the value is not a list."""
        import yaml

        if not isinstance(self.node, yaml.SequenceNode):
            return None
        lines = [item.start_mark.line + 1 for item in self.node.value]
        for line, item in zip(lines, self.node.value, strict=True):
            if not isinstance(item, yaml.MappingNode):
                raise BadInputError(f"line {line}: expected '- name: value' under {self.name}")
        return list(zip(lines, map(_fields_of, self.node.value), strict=True))

    @property
    def value(self) -> Any:
        """The value with YAML's own types: numbers, truth values, lists and dicts."""
        import yaml

        try:
            return yaml.SafeLoader("").construct_document(self.node)
        except (yaml.YAMLError, ValueError, RecursionError):
            raise BadInputError(f"line {self.line}: cannot read the value of {self.name}") from None


def parse_fields(text: str, example: str = "name: value") -> list[YamlField]:
    """Return the fields of a YAML text in their order, also those that repeat a name.

    `example` is a correct line, for the error message.
    """
    import yaml

    try:
        document = yaml.compose(text.expandtabs(), yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        place = getattr(error, "problem_mark", None)
        where = f"line {place.line + 1}: " if place else ""
        raise BadInputError(f"{where}not YAML; write 'name: value', and # before a title") from None
    if document is None:
        return []
    if not isinstance(document, yaml.MappingNode):
        raise BadInputError(f"expected lines such as '{example}'")
    return _fields_of(document, example)


def _fields_of(mapping: yaml.Node, example: str = "name: value") -> list[YamlField]:
    fields = []
    for key, node in mapping.value:
        line = key.start_mark.line + 1
        name = _text_of(key)
        if name is None:
            raise BadInputError(f"line {line}: expected a line such as '{example}'")
        fields.append(YamlField(name, line, node))
    return fields


def read_yaml(path: Path) -> dict[str, Any]:
    """Return the values of a file, such as a level, by name and with YAML's own types."""
    return {field.name: field.value for field in parse_fields(path.read_text(encoding="utf-8"))}


def _text_of(node: yaml.Node) -> str | None:
    return node.value if isinstance(node.value, str) else None
