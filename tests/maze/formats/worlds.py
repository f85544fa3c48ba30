"""Small SDF worlds, of meshes and of every other shape."""

import re

import numpy as np
import trimesh

SIDES = [(-1, -1, 1, -0.9), (-1, 0.9, 1, 1), (-1, -1, -0.9, 1)]  # a pen that is open to the east
EAST = (0.9, -1, 1, 1)


def boxes(rectangles, bottom=0.0, top=0.3):
    """Return one mesh of boxes, which may overlap."""
    bounds = [[(x, y, bottom), (x2, y2, top)] for x, y, x2, y2 in rectangles]
    return trimesh.util.concatenate([trimesh.creation.box(bounds=one) for one in bounds])


def box_models(rectangles, bottom=0.0, top=0.3):
    return "".join(
        model(
            f"<box><size>{x2 - x} {y2 - y} {top - bottom}</size></box>",
            f"{(x + x2) / 2} {(y + y2) / 2} {(bottom + top) / 2} 0 0 0",
        )
        for x, y, x2, y2 in rectangles
    )


def model(shape, pose="0 0 0 0 0 0", visual=None):
    name = re.sub(r"\W", "_", pose) + str(len(shape))
    return (
        f"<model name='m{name}'><static>true</static><pose>{pose}</pose><link name='l'>"
        f"<collision name='c'><geometry>{shape}</geometry></collision>"
        f"<visual name='v'><geometry>{visual or shape}</geometry></visual></link></model>"
    )


def mesh_of(uri, scale="1 1 1"):
    return f"<mesh><uri>{uri}</uri><scale>{scale}</scale></mesh>"


def polylines(*rings, height=0.3):
    points = ["".join(f"<point>{x} {y}</point>" for x, y in ring) for ring in rings]
    return "".join(f"<polyline>{one}<height>{height}</height></polyline>" for one in points)


def world(inside):
    return f"<sdf version='1.9'><world name='w'>{inside}</world></sdf>"


def save_collada(mesh, path, unit=1.0, up="Z_UP"):
    mesh = mesh.copy()
    mesh.apply_scale(1 / unit)
    asset = f'<unit name="own" meter="{unit}"/><up_axis>{up}</up_axis>'
    text = mesh.export(file_type="dae").decode()
    path.write_text(re.sub("<up_axis>.*?</up_axis>", asset, text))


def sheets(corners, top=0.3):
    """Return walls of no thickness from each corner to the next."""
    points = [(x, y, z) for x, y in corners for z in (0, top)]
    faces = np.add.outer(2 * np.arange(len(corners) - 1), [[0, 2, 3], [0, 3, 1]]).reshape(-1, 3)
    return trimesh.Trimesh(points, faces, process=False)
