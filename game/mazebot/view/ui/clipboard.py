"""Copy and paste text."""

import os

import pygame

from mazebot.core.errors import BadInputError

_TYPE = "text/plain;charset=utf-8"
_ENCODING = "utf-16-le" if os.name == "nt" else "utf-8"  # on Windows, Pygame converts nothing
_NO_CLIPBOARD = "This system gives the game no clipboard, so the text must be typed"


def copy(text: str) -> None:
    try:
        pygame.scrap.init()
        pygame.scrap.put(_TYPE, f"{text}\0".encode(_ENCODING))
    except pygame.error:
        raise BadInputError(_NO_CLIPBOARD) from None


def pasted() -> str:
    try:
        pygame.scrap.init()
        content = pygame.scrap.get(_TYPE) or b""
    except pygame.error:
        raise BadInputError(_NO_CLIPBOARD) from None
    return content.decode(_ENCODING, errors="replace").partition("\0")[0]
