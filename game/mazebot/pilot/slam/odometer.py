"""Count how far the robot has driven."""


class Odometer:
    """The length of the way through a series of positions, which begins at the origin."""

    def __init__(self) -> None:
        self.metres = 0.0
        self._position = 0j

    def move_to(self, position: complex) -> None:
        self.metres += abs(position - self._position)
        self._position = position
