"""Read a picture that a test has drawn."""

import io

import numpy as np
from PIL import Image

from mazebot.maze.pictures.reading import read_picture


def read(image):
    return read_picture(np.asarray(image.convert("RGB")))


def as_jpeg(image):
    file = io.BytesIO()
    image.convert("RGB").save(file, "JPEG", quality=85)
    return Image.open(file)
