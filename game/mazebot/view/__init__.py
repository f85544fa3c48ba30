"""The game's window and all drawing. No other package imports pygame."""

import os
import warnings

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # stdout is for results
os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")  # the calling program handles Ctrl-C
os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs the text

# pygame loads it where setuptools is installed, and the user can do nothing about that.
warnings.filterwarnings("ignore", "pkg_resources is deprecated")
