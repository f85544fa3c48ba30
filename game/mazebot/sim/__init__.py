"""The built-in simulator: a world, a robot in it, and a referee who knows the truth."""
