"""Copy and paste text."""

import pygame

from mazebot.core.errors import BadInputError

_NO_CLIPBOARD = "This system gives the game no clipboard, so the text must be typed"


def copy(text: str) -> None:
    try:
        pygame.scrap.init()
        pygame.scrap.put(pygame.SCRAP_TEXT, text.encode())
    except pygame.error:
        raise BadInputError(_NO_CLIPBOARD) from None


def pasted() -> str:
    try:
        pygame.scrap.init()
        content = pygame.scrap.get(pygame.SCRAP_TEXT) or b""
    except pygame.error:
        raise BadInputError(_NO_CLIPBOARD) from None
    return content.decode(errors="replace").strip("\0")
