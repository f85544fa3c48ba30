"""Name the formats that mazebot does not read, so that a refusal can say what a file is."""

import re

_AS_CSV = "save the maze's sheet as CSV"
_AS_PICTURE = "save it as PNG or JPEG"
_AS_TEXT = "put the maze alone in a text file"
_AS_MATRIX = "save the maze's rows as CSV, with 1 for a wall"
_AS_WORLD = "a robot's maze is an SDF world or a ROS map"
_AS_LINKS = "save its links as CSV, with the columns from, to and cost"
_UNPACK = "unpack it, and give the maze's own file"
_MESH = ("a bare mesh", "put it in an SDF world, as the <mesh> of a <collision>")
_CODE = ("source code", _AS_TEXT)

# What a file's first bytes hold, what it is then, and what to do. The first match counts.
_BY_CONTENT = (
    (rb"\Aversion https://git-lfs", "a Git LFS pointer", "fetch the file with `git lfs pull`"),
    (rb"\A(\xff\xfe\0\0|\0\0\xfe\xff)", "UTF-32 text", "save the maze as UTF-8"),
    (
        rb"\A(\xff\xfe|\xfe\xff|([\t-~]\0){8}|(\0[\t-~]){8})",
        "UTF-16 text",
        "save the maze as UTF-8",
    ),
    (rb"\APK\x03\x04.*(xl/|opendocument\.spreadsheet)", "a spreadsheet", _AS_CSV),
    (rb"\APK\x03\x04.*(word/|opendocument\.text)|\A\{\\rtf", "a word processor's file", _AS_TEXT),
    (
        rb"\A\x93NUMPY|\APK\x03\x04.{26}\w+\.npy",
        "a NumPy file",
        "in Python, give the array to mazebot.load",
    ),
    (rb"\APK\x03\x04", "a zip archive", _UNPACK),
    (rb"\A(\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|.{257}ustar)", "an archive", _UNPACK),
    (rb"\A\xd0\xcf\x11\xe0", "a Microsoft Office file", _AS_CSV),
    (rb"\A....ftyp(hei|hev|m[is]f1)", "a HEIC photograph", _AS_PICTURE),
    (rb"\A....ftypavi", "an AVIF picture", _AS_PICTURE),
    (rb"\A(....ftyp|RIFF....AVI|\x1aE\xdf\xa3)", "a video", "save one frame as PNG or JPEG"),
    (rb"\A(8BPS|gimp xcf)", "an image editor's file", _AS_PICTURE),
    (rb"\A%!PS", "PostScript", "save it as PDF or SVG"),
    (rb"\AMATLAB \d", "a MATLAB file", _AS_MATRIX),
    (rb"\A\x80[\x02-\x05]", "a Python pickle", _AS_MATRIX),
    (rb"\A(\x89MCAP|#ROSBAG)|^rosbag2_bagfile_information:", "a ROS bag", "see `mazebot replay`"),
    (rb"\ASQLite format", "an SQLite database", "if it is a ROS bag, see `mazebot replay`"),
    (rb"\A#VRML_SIM", "a Webots world", _AS_WORLD),
    (rb"\A(glTF|ply\s+format|solid\b.*facet normal)|<COLLADA|^v( +-?[\d.]+){3}\s+^v ", *_MESH),
    (rb"<robot[\s>]", "a URDF robot description", _AS_WORLD),
    (rb"<mujoco[\s>]", "a MuJoCo model", _AS_WORLD),
    (rb"<launch[\s>]", "a ROS launch file", "give the world or the map that it names"),
    (rb"(?i)<(!doctype html|html[\s>])", "a web page in HTML", "download the maze's own file"),
    (rb"<graphml|\A\s*(strict )?(di)?graph\b[^\n]*\s*\{", "a graph in GraphML or DOT", _AS_LINKS),
    (rb"\A\s*<\?xml(?!.*<(sdf|gazebo|world|model)\b)", "XML, but neither SDF nor SVG", _AS_WORLD),
    (rb"^tasks:", "an assignment's YAML file", "give it to `mazebot bench`"),
    (rb"^ +ros__parameters:", "a file of ROS parameters", "give the map's own YAML file"),
    (rb'\A\s*(\{\s*"|\[\s*[{"]|\[\s*\[\s*?\n|\[\[[^\n]*\], *\[)', "JSON", _AS_MATRIX),
    (rb"\A#!/|^(#include *[<\"]|import [\w.]+|from [\w.]+ import|def \w+\(|public class )", *_CODE),
)
# For files whose content has no sure sign, or whose name says more.
_BY_SUFFIX = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), ("a spreadsheet", _AS_CSV)),
    **dict.fromkeys((".stl", ".obj", ".dae", ".gltf", ".fbx", ".blend"), _MESH),
    **dict.fromkeys((".py", ".ipynb", ".c", ".h", ".cpp", ".hpp", ".cs", ".java", ".js"), _CODE),
    **dict.fromkeys((".ts", ".rs", ".go", ".rb", ".m", ".jl", ".lua", ".hs", ".ino"), _CODE),
    ".json": ("JSON", _AS_MATRIX),
    ".dxf": ("a CAD drawing", "save it as PDF or SVG"),
}


def refusal_of(head: bytes, suffix: str) -> str | None:
    """Return what a file is and what to do about it, or None if it is no known foreign format."""
    head = head.removeprefix(b"\xef\xbb\xbf")
    found = (
        (kind, advice)
        for pattern, kind, advice in _BY_CONTENT
        if re.search(pattern, head, re.DOTALL | re.MULTILINE)
    )
    named = _BY_SUFFIX.get(suffix)
    is_pointer = head.startswith(b"version https://")  # it has the name of what it points to
    known = named if named and not is_pointer else next(found, None)
    if known is not None:
        return "it is {}, which mazebot does not read as a maze; {}".format(*known)
    if b"\0" in head:
        return "it is neither text nor a kind of picture that mazebot reads"
    return None
