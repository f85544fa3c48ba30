"""Notice that the robot gets nowhere, because its waypoint has stood still for too long."""

_MOVED_ON = 0.25  # m
_TO_A_WAYPOINT = 1.2  # m that the robot may have to drive before its waypoint moves on
_WITHOUT_A_LIMIT = 0.4  # m/s; its patience makes up for a robot that is slower by itself


class Progress:
    """When and where the waypoint last moved on. `patience` is in seconds."""

    def __init__(self, patience: float) -> None:
        self.point = 0j
        self._time = 0.0  # s
        self._patience = patience

    def reset(self, time: float, point: complex) -> None:
        self._time = time
        self.point = point

    def watch(self, time: float, waypoint: complex) -> complex:
        """Note the waypoint, and pass it on."""
        if abs(waypoint - self.point) > _MOVED_ON:
            self.reset(time, waypoint)
        return waypoint

    def is_stuck(self, time: float, max_speed: float) -> bool:
        time_to_get_there = _TO_A_WAYPOINT / min(max_speed, _WITHOUT_A_LIMIT)
        return time - self._time > self._patience + time_to_get_there
