"""A script that gives up most of its rights, and then becomes another program. For Linux.

    python confine.py none|same FOLDER READABLE... -- COMMAND...

The program has no network, or the same as its parent. It may write only in FOLDER, and read only
that and the READABLE paths. What the kernel could not forbid is named in its environment. This is a
script of its own because the limits reach only one thread and those that it starts later, and NumPy
starts threads when it is imported.
"""

import ctypes
import os
import re
import struct
import sys
from functools import partial

NO_NETWORK = "none"
SAME_NETWORK = "same"

NOT_HELD = "MAZEBOT_NOT_HELD"  # the variable; it holds some of these, with commas
FILES = "files"
ATTRIBUTES = "files' permissions"
NETWORK = "the network"
SOCKETS = "local sockets"
SIGNALS = "signals"
MEMORY = "memory"
EVERYTHING = (FILES, ATTRIBUTES, NETWORK, SOCKETS, SIGNALS, MEMORY)

MOST_MEMORY = 2 * 2**30  # bytes, for each process
LARGEST_FILE = 100 * 2**20  # bytes
MOST_THREADS = 512  # in all its processes; Linux does not hold root to this

# Any other variable may hold a password or a token.
_KEPT_VARIABLES = re.compile(
    r"PATH|HOME|USER|LANG|TZ|TMPDIR|LD_LIBRARY_PATH|VIRTUAL_ENV|CONDA_PREFIX|JAVA_HOME|GZ_PARTITION"
    r"|TURTLEBOT3_MODEL|SKIP_DEFAULT_XML_FILE|CMAKE_PREFIX_PATH"
    r"|(PYTHON|LC_|_?ROS_|RMW_|RCUTILS_|AMENT_|COLCON_|FASTDDS_|OPENBLAS_|MAZEBOT_).*"
)
_SHARED_MEMORY = "/dev/shm"  # DDS and Python's `multiprocessing` write there

_NEW_NAMESPACES = 0x10000000 | 0x20000  # of users and mounts
_NEW_NETWORK = 0x40000000
_NO_NEW_PRIVILEGES = 38  # PR_SET_NO_NEW_PRIVS

# From linux/mount.h and linux/fcntl.h
_MOUNT_SETATTR = 442
_BIND = 0x1000
_READ_ONLY = 1
_RECURSIVE = 0x8000
_FROM_HERE = -100

# From linux/landlock.h. The calls have the same numbers on x86, Arm and RISC-V.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_ASK_VERSION = 1
_PATH_BENEATH = 1
_EXECUTE = 1
_WRITE_FILE = 2
_READ_FILE = 4
_READ_DIR = 8
_MAKE_DEVICES = 1 << 6 | 1 << 11
_FILE_RIGHTS = {1: 13, 2: 14, 3: 15, 5: 16, 9: 17}  # how many there are, from each version on
_BIND_AND_CONNECT_TCP = 3
_ABSTRACT_SOCKETS_AND_SIGNALS = 3
_TRUNCATE_SINCE = 3
_TCP_SINCE = 4
_SCOPES_SINCE = 6
_SOCKETS_SINCE = 9


def _confine(network: str, folder: str, readable: list[str]) -> list[str]:
    """Confine this process, and return what it is not held from."""
    import resource  # Windows has none, and imports the names above

    libc = ctypes.CDLL(None, use_errno=True)
    namespaces = _NEW_NAMESPACES | (_NEW_NETWORK if network == NO_NETWORK else 0)
    has_namespaces = libc.unshare(namespaces) == 0
    ceilings = {resource.RLIMIT_DATA: MOST_MEMORY, resource.RLIMIT_FSIZE: LARGEST_FILE}
    if has_namespaces:  # otherwise all the user's processes would count
        ceilings[resource.RLIMIT_NPROC] = MOST_THREADS
    for kind, most in ceilings.items():
        limits = [most, *resource.getrlimit(kind)]
        lowest = min(limit for limit in limits if limit != resource.RLIM_INFINITY)
        resource.setrlimit(kind, (lowest, lowest))
    is_read_only = has_namespaces and _mount_read_only(libc, folder)
    writable = [folder]
    if is_read_only and _share_memory_in(libc, folder):
        writable.append(_SHARED_MEMORY)
    version = _landlock(libc, writable, readable)
    is_held = {
        FILES: version >= _TRUNCATE_SINCE,
        ATTRIBUTES: is_read_only,
        NETWORK: has_namespaces,
        SOCKETS: version >= _SOCKETS_SINCE,
        SIGNALS: version >= _SCOPES_SINCE,
    }
    return [what for what in is_held if not is_held[what]]


def _mount_read_only(libc: ctypes.CDLL, folder: str) -> bool:
    """Try to make all but the folder read-only. Landlock alone would allow `chmod`."""

    def change(path: bytes, flags: int, add: int, remove: int) -> None:
        attributes = struct.pack("=QQQQ", add, remove, 0, 0)
        _call(libc, _MOUNT_SETATTR, _FROM_HERE, path, flags, attributes, len(attributes))

    own = os.fsencode(folder)
    if libc.mount(own, own, None, ctypes.c_ulong(_BIND), None) != 0:
        return False
    os.chdir(os.getcwd())  # onto the new mount
    try:
        change(b"/", _RECURSIVE, add=_READ_ONLY, remove=0)
    except OSError:
        return False
    change(own, 0, add=0, remove=_READ_ONLY)
    return True


def _share_memory_in(libc: ctypes.CDLL, folder: str) -> bool:
    """Try to hide the machine's shared memory behind an empty folder of the program's own."""
    if folder.startswith(_SHARED_MEMORY):
        return False
    own = os.path.join(folder, ".shm")
    try:
        os.makedirs(own, exist_ok=True)
        if os.path.islink(own):  # an earlier run may have left a link to another's folder
            return False
    except OSError:
        return False
    places = os.fsencode(own), os.fsencode(_SHARED_MEMORY)
    return bool(libc.mount(*places, None, ctypes.c_ulong(_BIND), None) == 0)


def _landlock(libc: ctypes.CDLL, writable: list[str], readable: list[str]) -> int:
    """Apply all that the kernel's Landlock has. Return its version, or 0 if there is none."""
    call = partial(_call, libc)
    try:
        version = call(_CREATE_RULESET, 0, 0, _ASK_VERSION)
    except OSError:
        return 0
    all_rights = 2 ** max(count for since, count in _FILE_RIGHTS.items() if since <= version) - 1
    network = _BIND_AND_CONNECT_TCP if version >= _TCP_SINCE else 0
    scopes = _ABSTRACT_SOCKETS_AND_SIGNALS if version >= _SCOPES_SINCE else 0
    handled = struct.pack("=QQQ", all_rights, network, scopes)
    ruleset = call(_CREATE_RULESET, handled, len(handled), 0)
    rules = [
        ("/", _READ_DIR),  # names are no secret, and Python lists a folder to import from it
        (os.devnull, _READ_FILE | _WRITE_FILE),
        *((path, all_rights & ~_MAKE_DEVICES) for path in writable),
        *((path, _READ_FILE | _EXECUTE) for path in readable),
    ]
    for path, rights in rules:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            continue  # there is nothing to allow
        call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, descriptor), 0)
        os.close(descriptor)
    libc.prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0)))
    call(_RESTRICT_SELF, ruleset, 0)
    return version


def _call(libc: ctypes.CDLL, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(one) if isinstance(one, int) else one for one in arguments]
    result: int = libc.syscall(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), f"system call {arguments[0]!r} has failed")
    return result


if __name__ == "__main__":
    _end = sys.argv.index("--")
    _kept = {name: text for name, text in os.environ.items() if _KEPT_VARIABLES.fullmatch(name)}
    _kept[NOT_HELD] = ",".join(_confine(sys.argv[1], sys.argv[2], sys.argv[3:_end]))
    os.execve(sys.argv[_end + 1], sys.argv[_end + 1 :], _kept)
