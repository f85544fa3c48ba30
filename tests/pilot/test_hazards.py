from tests.create3 import FORK, ROOM, SHOE, has_stairs  # noqa: F401
