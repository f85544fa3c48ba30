"""Keep a node out of Fast DDS's shared memory, through an XML profile.

A publisher takes a lock in the shared memory of each subscriber on its machine. A subscriber that
is frozen while it holds that lock stalls the publisher for a second or more. So a frozen window
could silence the guard, and a frozen solver the robot's own drivers. UDP has no such lock.

No environment variable does this: to stay on localhost, ROS adds shared memory whatever else is
set. So the profile keeps the node on localhost itself. It is the user's own, if there is one.
"""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from rclpy.utilities import get_rmw_implementation_identifier

from mazebot.core.errors import BadInputError, tell
from mazebot.system.text_files import reading

# The major versions of rclpy in these ROS releases
HUMBLE = 3
JAZZY = 7

_RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
_OTHER_RANGES = ("", "OFF", "SUBNET", "SYSTEM_DEFAULT")  # ROS takes all else for LOCALHOST
_BUILT_IN = "FASTDDS_BUILTIN_TRANSPORTS"
_WITHOUT_SHARED_MEMORY = {
    "DEFAULT": "UDPv4",
    "UDPv4": "UDPv4",
    "DEFAULTv6": "UDPv6",
    "UDPv6": "UDPv6",
}
_ENDPOINTS = {"data_writer": "publisher", "data_reader": "subscriber"}  # and their older tags
_OURS = "mazebot"  # the name of whatever is added to a profile
_LOCAL_PEERS = 32  # processes that it looks for on this machine, as ROS does
_LARGEST_FILE = 10**6  # characters


class NeedsSharedMemoryError(Exception):
    """The error for a choice of transports that cannot do without shared memory."""


@contextmanager
def without_shared_memory() -> Iterator[None]:
    """Within the block, a new ROS context and its nodes use no shared memory."""
    before = dict(os.environ)
    with tempfile.TemporaryDirectory(prefix="mazebot-") as folder:
        try:
            if get_rmw_implementation_identifier().startswith("rmw_fastrtps"):
                release = int(version("rclpy").split(".")[0])
                _set_environment(environment_with(before, release, Path(folder, "profile.xml")))
        except NeedsSharedMemoryError as error:
            tell(f"{error}, so a frozen process on this machine can stall this node")
        try:
            yield
        finally:
            _set_environment(before)


def _set_environment(variables: Mapping[str, str]) -> None:
    for name in os.environ.keys() - variables.keys():
        del os.environ[name]
    os.environ.update(variables.items() - os.environ.items())


def environment_with(given: Mapping[str, str], release: int, file: Path) -> dict[str, str]:
    """Write the profile to `file`, and return the environment in which Fast DDS follows it."""
    environment = dict(given)
    root = _merged(users_files(given, release))
    profiles = _child(root, "profiles")
    rtps = _child(_default(profiles, "participant"), "rtps")
    is_local_only = given.get("ROS_LOCALHOST_ONLY") == "1" and release <= JAZZY
    has_local_range = given.get(_RANGE, "") not in _OTHER_RANGES and release > HUMBLE
    if is_local_only and release <= HUMBLE:
        transport = _add_transport(profiles, rtps, "UDPv4")
        _set(transport, "interfaceWhiteList/address", "127.0.0.1")
    elif is_local_only or has_local_range:
        peers = "" if is_local_only else given.get("ROS_STATIC_PEERS", "")
        _discover_only(profiles, rtps, [*filter(None, peers.split(";")), "127.0.0.1"])
        environment[_RANGE] = "SYSTEM_DEFAULT"
        environment.pop("ROS_STATIC_PEERS", None)
    else:
        _replace_built_in_transports(profiles, rtps, given.get(_BUILT_IN) or "DEFAULT")
    _set(rtps, "useBuiltinTransports", "false")
    _remove_shared_memory(profiles, rtps)
    if given.get("RMW_FASTRTPS_USE_QOS_FROM_XML") == "1":  # otherwise ROS does this
        _turn_off_data_sharing(profiles)
    for protocol in rtps.iter("discoveryProtocol"):
        if _text(protocol) == "CLIENT":  # it would not discover a rival publisher
            protocol.text = "SUPER_CLIENT"
    ElementTree.ElementTree(root).write(file, encoding="utf-8")

    environment.pop("ROS_LOCALHOST_ONLY", None)
    environment.pop("FASTRTPS_DEFAULT_PROFILES_FILE", None)
    environment[f"{_brand(release)}_DEFAULT_PROFILES_FILE"] = str(file)
    environment["SKIP_DEFAULT_XML_FILE"] = "1"
    # If Fast DDS refuses the profile, the node must fail, and not join the whole network.
    environment[_BUILT_IN] = "NONE"
    return environment


def users_files(environment: Mapping[str, str], release: int) -> list[str]:
    """Return the profiles that Fast DDS would load, in its order."""
    brand = _brand(release)
    named = environment.get(f"{brand}_DEFAULT_PROFILES_FILE")
    files = [named or environment.get("FASTRTPS_DEFAULT_PROFILES_FILE", "")]
    if environment.get("SKIP_DEFAULT_XML_FILE") != "1":
        files.append(f"DEFAULT_{brand}_PROFILES.xml")
    if files[0] and not os.path.isfile(files[0]):
        tell(f"there is no DDS profile {files[0]}; going on without it")
    return list(dict.fromkeys(os.path.realpath(file) for file in files if os.path.isfile(file)))


def _brand(release: int) -> str:
    return "FASTRTPS" if release <= JAZZY else "FASTDDS"


def _merged(files: list[str]) -> Element:
    """Return one `dds` element that holds all that is in the files, with one `profiles`."""
    root = Element("dds")
    profiles = SubElement(root, "profiles")
    for file in files:
        with reading("DDS profile", file, _LARGEST_FILE) as text:
            try:
                top = ElementTree.fromstring(text.lstrip())
            except ElementTree.ParseError as error:
                raise BadInputError(f"not a DDS profile: {error}") from None
        for element in top.iter():
            element.tag = element.tag.rpartition("}")[2]  # Fast DDS knows no namespaces
        for section in list(top) if top.tag == "dds" else [top]:
            if section.tag == "profiles":
                profiles.extend(section)
            else:
                root.append(section)
    return root


def _discover_only(profiles: Element, rtps: Element, peers: list[str]) -> None:
    """Look for nodes on those machines alone, as ROS does for the range LOCALHOST."""
    transport = _add_transport(profiles, rtps, "UDPv4")
    _set(transport, "maxInitialPeersRange", str(_LOCAL_PEERS))
    built_in = _child(rtps, "builtin")
    for multicast in built_in.findall("metatrafficMulticastLocatorList"):
        built_in.remove(multicast)
    # With a unicast locator, even an empty one, Fast DDS makes no multicast one.
    SubElement(_child(built_in, "metatrafficUnicastLocatorList"), "locator")
    for peer in peers:
        locator = SubElement(_child(built_in, "initialPeersList"), "locator")
        _set(locator, "udpv4/address", peer)


def _replace_built_in_transports(profiles: Element, rtps: Element, usual: str) -> None:
    """Add the UDP half of the built-in transports, if the profile uses those."""
    chosen = _text(rtps.find("builtinTransports"))
    if not chosen and _text(rtps.find("useBuiltinTransports")) in ("false", "0"):
        return
    name = (chosen or usual).partition("?")[0]
    if name in _WITHOUT_SHARED_MEMORY:
        _add_transport(profiles, rtps, _WITHOUT_SHARED_MEMORY[name])
    elif name != "NONE":
        raise NeedsSharedMemoryError(f"the DDS transports {name} include shared memory")


def _add_transport(profiles: Element, rtps: Element, kind: str) -> Element:
    descriptors = Element("transport_descriptors")
    profiles.insert(0, descriptors)  # a transport must be defined before it is used
    transport = SubElement(descriptors, "transport_descriptor")
    _set(transport, "transport_id", _OURS)
    _set(transport, "type", kind)
    sizes = {
        "sendSocketBufferSize": "sendBufferSize",
        "listenSocketBufferSize": "receiveBufferSize",
    }
    for of_participant, of_transport in sizes.items():
        if size := _text(rtps.find(of_participant)):
            _set(transport, of_transport, size)
    SubElement(_child(rtps, "userTransports"), "transport_id").text = _OURS
    return transport


def _remove_shared_memory(profiles: Element, rtps: Element) -> None:
    for built_in in rtps.findall("builtinTransports"):
        rtps.remove(built_in)
    shared = {
        _text(transport.find("transport_id"))
        for transport in profiles.iter("transport_descriptor")
        if _text(transport.find("type")) == "SHM"
    }
    used = _child(rtps, "userTransports")
    used[:] = [name for name in used if _text(name) not in shared]
    if not len(used):
        raise NeedsSharedMemoryError("the DDS profile has no transport but shared memory")


def _turn_off_data_sharing(profiles: Element) -> None:
    """Data sharing is Fast DDS's other use of shared memory."""
    for tags in _ENDPOINTS.items():
        _default(profiles, *tags)
        for endpoint in profiles:
            if endpoint.tag in tags:
                _set(endpoint, "qos/data_sharing/kind", "OFF")


def _default(profiles: Element, *tags: str) -> Element:
    """Return the last default profile with one of those tags. If there is none, add one."""
    for profile in reversed(profiles):
        if profile.tag in tags and profile.get("is_default_profile") == "true":
            return profile
    return SubElement(profiles, tags[0], profile_name=_OURS, is_default_profile="true")


def _child(parent: Element, tag: str) -> Element:
    child = parent.find(tag)
    return SubElement(parent, tag) if child is None else child


def _set(element: Element, path: str, text: str) -> None:
    for tag in path.split("/"):
        element = _child(element, tag)
    element.text = text


def _text(element: Element | None) -> str:
    return "" if element is None else (element.text or "").strip()
