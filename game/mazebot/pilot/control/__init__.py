"""Control: turn a path into a wheel command, and check that the command is safe."""
