"""A file in a format that mazebot does not read is named as what it is."""

import gzip
import io
import zipfile

import numpy as np
import pytest

from mazebot import BadInputError, load

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
PAGE = b"\n<!DOCTYPE html>\n<html><body><svg></svg></body></html>\n"


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, "#####")
    return file.getvalue()


def saved(save):
    file = io.BytesIO()
    save(file, np.eye(3))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.txt", b'{"width": 2, "cells": [[0, 1], [1, 0]]}', "JSON"),
        ("a", zipped("xl/workbook.xml"), "a spreadsheet"),
        ("a.csv", zipped("maze.txt"), "a zip archive"),
        ("a.gz", gzip.compress(b"#####"), "an archive"),
        ("a.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC photograph"),
        ("a.npy", saved(np.save), "a NumPy file"),
        ("a.npz", saved(np.savez), "a NumPy file"),
        ("a.py", b"print('hello')\n", "source code"),
        ("a.txt", b"#include <stdio.h>\nint main() { return 0; }\n", "source code"),
        ("a.png", PAGE, "a web page"),
        ("a.svg", PAGE, "a web page"),
        ("a.txt", "#####\n#S.G#\n#####\n".encode("utf-16"), "UTF-16 text"),
        ("a.txt", "#####\n#S.G#\n#####\n".encode("utf-16-le"), "UTF-16 text"),
        *((name, POINTER, "a Git LFS pointer") for name in ("a.png", "a.sdf", "a.yaml", "a.stl")),
        ("a.sdf", b'<?xml version="1.0"?>\n<robot name="a"><link name="b"/></robot>', "a URDF"),
        ("a.wbt", b"#VRML_SIM R2023b utf8\nWorldInfo {\n}\n", "a Webots world"),
        ("a", b"solid maze\n facet normal 0 0 1\n", "a bare mesh"),
        ("a.txt", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "a bare mesh"),
        ("a.stl", bytes(84), "a bare mesh"),
        ("a.yaml", b"version: 1\ntasks:\n  - maze: plain\n", "an assignment's YAML file"),
        ("a.bin", bytes(range(200)), "neither text nor"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_is_named(tmp_path, name, content, kind):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInputError, match=f"{name}: it is {kind}"):
        load(tmp_path / name)


def test_the_rows_of_a_maze_are_still_read_out_of_json(tmp_path):
    (tmp_path / "a.json").write_text("[[0, 1],\n [0, 0]]\n")
    assert load(tmp_path / "a.json").solid.tolist() == [[False, True], [False, False]]
