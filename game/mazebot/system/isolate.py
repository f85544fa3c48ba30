"""A script that moves into an empty network, and then becomes another program. For Linux.

    python isolate.py COMMAND...

The program and those that it starts reach each other on 127.0.0.1, and nothing else. ROS needs that
much. This is a script of its own because a process with threads cannot change its namespaces.
"""

import ctypes
import os
import socket
import struct
import sys
from pathlib import Path

_NEW_NAMESPACES = 0x10000000 | 0x40000000  # of users and the network
_SET_INTERFACE_FLAGS = 0x8914  # SIOCSIFFLAGS
_UP_WITH_MULTICAST = 0x1 | 0x1000  # Gazebo's processes find each other by multicast


def _isolate() -> None:
    import fcntl  # Windows has none, and imports this file for its path

    user = os.geteuid()
    group = os.getegid()
    if ctypes.CDLL(None).unshare(_NEW_NAMESPACES) != 0:
        sys.exit("this system gives a user no namespaces")
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
    Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    with socket.socket() as handle:
        request = struct.pack("16sH22x", b"lo", _UP_WITH_MULTICAST)
        fcntl.ioctl(handle, _SET_INTERFACE_FLAGS, request)


if __name__ == "__main__":
    _isolate()
    os.execv(sys.argv[1], sys.argv[1:])
