"""Parse an SDF file, and the files of the models that it includes."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from mazebot.core.errors import BadInputError
from mazebot.maze.formats.sdf_geometry import MERGED
from mazebot.system.text_files import reading

MAX_FILE_SIZE = 10_000_000  # characters
MAX_PARTS = 5000  # models and solids

_MAX_DEPTH = 10  # models within models
_FOLDERS_ABOVE = 3  # a file's own, in which a model or a mesh is looked for
_SKIPPED = re.compile(r"<!--.*?(-->|\Z)|<\?ignore.*?(\?>|\Z)", re.DOTALL)


def parse_xml(text: str, top: str = "sdf") -> Element:
    """Parse the XML as Gazebo does: with undeclared prefixes, and without what it skips."""
    text = _SKIPPED.sub(lambda skipped: "\n" * skipped[0].count("\n"), text)
    builder = TreeBuilder()
    parser = expat.ParserCreate()
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(re.sub(r"<\?xml[^>\n]*>", "", text, count=1), True)
    except expat.ExpatError as error:
        raise BadInputError(f"line {error.lineno}: {expat.ErrorString(error.code)}") from None
    root = builder.close()
    if root.tag != top:
        raise BadInputError(f"it begins with <{root.tag}>, not <{top}>")
    return root


def model_folders(folder: Path) -> list[Path]:
    """Return the folders that are searched for `model://`, for a world in that folder."""
    listed = []
    for variable in ("GZ_SIM_RESOURCE_PATH", "GAZEBO_MODEL_PATH", "GAZEBO_RESOURCE_PATH"):
        entries = os.environ.get(variable, "").split(os.pathsep)
        listed += [Path(entry) for entry in entries if entry]
    return [*listed, folder, folder / "models", folder.parent, folder.parent / "models"]


class IncludeReader:
    """It replaces each `<include>` of one world by the model that it names.

    Each file that it finds gets its full path, since Gazebo reads the world from another folder.
    """

    def __init__(self, folders: list[Path]) -> None:
        self.online = list[str]()  # the addresses of the models that only Gazebo can fetch
        self.sources = dict[Element, Element]()  # the <include> of each model that had one
        self._folders = folders
        self._parts = 0

    def expanded(self, scope: Element, folder: Path, depth: int = 0) -> Element:
        """Return a copy of a world or a model, with its models. `folder` holds its file."""
        self._parts += 1 + len(scope.findall("link/collision"))
        if self._parts > MAX_PARTS or depth > _MAX_DEPTH:
            raise BadInputError(f"it has over {MAX_PARTS} parts, or a model that includes itself")
        whole = Element(scope.tag, scope.attrib)
        for child in scope:
            if child.tag == "model":
                whole.append(self.expanded(child, folder, depth + 1))
            elif child.tag != "include":
                self._find_files_of(child, folder)
                whole.append(child)
            elif uri_of(child).startswith(("http://", "https://")):
                self.online.append(uri_of(child))
                whole.append(child)
            else:
                models = self._models_of(child, folder, depth + 1)
                self.sources |= dict.fromkeys(models, child)
                whole.extend(models)
        return whole

    def _models_of(self, include: Element, folder: Path, depth: int) -> list[Element]:
        uri = include.find("uri")
        places = self._places_for(uri_of(include), folder)
        file = next(filter(os.path.isfile, chain.from_iterable(map(_files_of_model, places))), None)
        if uri is None or file is None:
            raise BadInputError(
                f"cannot find {uri_of(include)!r}; add its parent folder to GZ_SIM_RESOURCE_PATH"
            )
        with reading("model", file, MAX_FILE_SIZE) as text:
            models = parse_xml(text).findall("model")
        uri.text = str(file)
        return [_as_included(self.expanded(model, file.parent, depth), include) for model in models]

    def _find_files_of(self, link: Element, folder: Path) -> None:
        for uri in link.iterfind("*/geometry/*/uri"):
            places = self._places_for((uri.text or "").strip(), folder)
            if file := next(filter(os.path.isfile, places), None):
                uri.text = str(file)

    def _places_for(self, uri: str, folder: Path) -> Iterator[Path]:
        """Yield the paths that a URI may mean, the likeliest first.

        A folder may have been renamed, and a path may be one on another computer. So less and less
        of the path is tried.
        """
        name = re.sub(r"^(model|file|package)://", "", uri)
        parts = re.split(r"[/\\]+", name.rstrip("/"))
        tails = ["/".join(parts[first:]) for first in range(1, len(parts))]
        above = folder.parents[:_FOLDERS_ABOVE]
        bases = [folder, *self._folders, *above, *(one / "models" for one in above)]
        for tail in [name, *(tail for tail in tails if tail != "model.sdf")]:
            yield from (base / tail for base in bases)


def _files_of_model(path: Path) -> list[Path]:
    return [path, *_named_in_config(path), path / "model.sdf", *sorted(path.glob("*.sdf"))]


def uri_of(element: Element) -> str:
    return element.findtext("uri", "").strip()


def _named_in_config(folder: Path) -> list[Path]:
    """Return the files that the folder's `model.config` names, the newest version of SDF first."""
    if not os.path.isfile(folder / "model.config"):
        return []
    with reading("model", folder / "model.config", MAX_FILE_SIZE) as text:
        entries = parse_xml(text, "model").findall("sdf")
    entries.sort(
        key=lambda entry: [-int(n) for n in re.findall(r"\d{1,9}", entry.get("version", "0"))]
    )
    return [folder / (entry.text or "").strip() for entry in entries]


def _as_included(model: Element, include: Element) -> Element:
    """Give the model whatever its `<include>` overrides."""
    if include.get("merge", "").strip().lower() in ("true", "1"):
        model.set(MERGED, "true")
    for tag in ("name", "placement_frame"):
        if text := include.findtext(tag, "").strip():
            model.set(tag, text)
    for override in (child for child in include if child.tag in ("pose", "static")):
        model[:] = [override, *(child for child in model if child.tag != override.tag)]
    return model
