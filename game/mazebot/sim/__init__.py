"""The built-in simulator: a world, a robot in it, and a referee that knows the true pose."""
