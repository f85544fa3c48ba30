"""Real Gazebo puts each shape and each kind of mesh where the built-in simulator does."""

import pytest

from tests.gazebo.scan_agreement import shares_alike
from tests.maze.formats.worlds import (
    SIDES,
    box_models,
    boxes,
    mesh_of,
    model,
    polylines,
    save_collada,
    world,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("gazebo")]

ELL = [(0, 0, 0.9, 0.1), (0, 0, 0.1, 0.5)]


def test_meshes_and_shapes_on_a_board(classroom, user_file):
    for kind in ("stl", "obj", "glb"):
        boxes(ELL).export(f"ell.{kind}", **({"include_normals": True} if kind != "stl" else {}))
    save_collada(boxes(ELL), classroom / "ell.dae", unit=0.01, up="Y_UP")
    shapes = [
        *(mesh_of(f"ell.{kind}", "1 1.5 1") for kind in ("stl", "obj", "dae", "glb")),
        polylines([(0, 0), (0.8, 0), (0.2, 0.2), (0, 0.7)]),
        "<capsule><radius>0.3</radius><length>0.2</length></capsule>",
        "<ellipsoid><radii>0.5 0.3 0.3</radii></ellipsoid>",
        "<sphere><radius>0.3</radius></sphere>",
    ]
    models = [
        model(shape, f"{1.5 * (number % 3)} {1.5 * (number // 3)} 0.1 0 0 {number}")
        for number, shape in enumerate(shapes)
    ]
    board = box_models([(-2, -2, 5, 5)], top=0.1)
    pen = box_models([tuple(3 * side + 1.5 for side in wall) for wall in SIDES], 0.1, 0.5)
    shares = shares_alike(user_file(world(board + pen + "".join(models)), "all.sdf"), count=6)
    assert shares.mean() > 0.95, shares
