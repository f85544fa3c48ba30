"""Nodes stay out of shared memory, and still find what they would have found with it."""

import os
import subprocess
from xml.etree import ElementTree

import psutil
import pytest

from mazebot_ros.common import topics
from mazebot_ros.common.dds_profile import (
    HUMBLE,
    JAZZY,
    NeedsSharedMemoryError,
    environment_with,
    without_shared_memory,
)
from tests.ros.conftest import reason_of

KILTED = 9
RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
# As a user writes one: with a namespace, both kinds of transport, and a peer in place of multicast.
USERS = """
<?xml version="1.0" encoding="UTF-8" ?>
<dds xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles"><profiles>
  <transport_descriptors>
    <transport_descriptor><transport_id>shm</transport_id><type>SHM</type></transport_descriptor>
    <transport_descriptor>
      <transport_id>udp</transport_id><type>UDPv4</type>
      <maxInitialPeersRange>32</maxInitialPeersRange>
      <interfaceWhiteList><address>127.0.0.1</address></interfaceWhiteList>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="lab" is_default_profile="true"><rtps>
    <userTransports><transport_id>shm</transport_id><transport_id>udp</transport_id></userTransports>
    <useBuiltinTransports>false</useBuiltinTransports>
    <builtin>
      <metatrafficUnicastLocatorList><locator/></metatrafficUnicastLocatorList>
      <initialPeersList><locator><udpv4><address>127.0.0.1</address></udpv4></locator></initialPeersList>
    </builtin>
  </rtps></participant>
</profiles></dds>
"""


def shared_memory_of(process):
    paths = [mapping.path for mapping in psutil.Process(process.pid).memory_maps()]
    return [path for path in paths if path.startswith("/dev/shm/fast")]


def assert_is_heard_without_shared_memory(graph):
    statuses = graph.listen(topics.GUARD)
    guard = graph.start("maze_guard")
    graph.wait_for(lambda: "no usable scan" in reason_of(statuses))
    assert shared_memory_of(guard) == []
    assert shared_memory_of(psutil.Process()) != []  # the test's own node is a plain one


@pytest.mark.parametrize(
    "variables",
    [
        {},
        pytest.param({"FASTDDS_BUILTIN_TRANSPORTS": "SHM"}, marks=pytest.mark.thorough),
        pytest.param({"RMW_FASTRTPS_USE_QOS_FROM_XML": "1"}, marks=pytest.mark.thorough),
    ],
    ids=["plain", "ignored by ROS", "data sharing"],
)
def test_on_localhost(graph, monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert_is_heard_without_shared_memory(graph)


@pytest.mark.parametrize(
    "is_named",
    [True, pytest.param(False, marks=pytest.mark.thorough)],
    ids=["named", "in the working folder"],
)
def test_with_a_users_profile(graph, monkeypatch, tmp_path, is_named):
    monkeypatch.chdir(tmp_path)
    for brand in ("FASTRTPS", "FASTDDS"):
        file = tmp_path / ("lab.xml" if is_named else f"DEFAULT_{brand}_PROFILES.xml")
        file.write_text(USERS)
        if is_named:
            monkeypatch.setenv(f"{brand}_DEFAULT_PROFILES_FILE", file.name)
    monkeypatch.delenv("SKIP_DEFAULT_XML_FILE")
    monkeypatch.setenv(RANGE, "SYSTEM_DEFAULT")  # so only the profile's peer finds the test
    assert_is_heard_without_shared_memory(graph)


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        pytest.param("</dds>", "", "lab.xml: not a DDS profile", marks=pytest.mark.thorough),
        ("<builtin>", "<builtin><no_such_tag/>", "if you have a DDS profile, correct it"),
    ],
)
def test_a_broken_profile_is_named_and_no_node_starts(
    graph, monkeypatch, tmp_path, old, new, error
):
    (tmp_path / "lab.xml").write_text(USERS.replace(old, new))
    monkeypatch.setenv("FASTRTPS_DEFAULT_PROFILES_FILE", str(tmp_path / "lab.xml"))
    guard = graph.start("maze_guard", stderr=subprocess.PIPE)
    log = guard.communicate(timeout=60)[1]
    assert (guard.returncode, error in log, "Traceback" in log) == (2, True, False), log


@pytest.mark.quick
def test_a_node_gives_its_children_the_environment_that_it_was_given(monkeypatch):
    monkeypatch.setenv(RANGE, "LOCALHOST")
    before = dict(os.environ)
    with without_shared_memory():
        file = os.environ.get("FASTRTPS_DEFAULT_PROFILES_FILE")
        assert os.path.exists(file or os.environ["FASTDDS_DEFAULT_PROFILES_FILE"])
    assert os.environ == before


def written(tmp_path, release, **variables):
    file = tmp_path / "profile.xml"
    environment = environment_with({"SKIP_DEFAULT_XML_FILE": "1", **variables}, release, file)
    return environment, ElementTree.parse(file).getroot()


def texts(root, path):
    return [element.text for element in root.iterfind(f".//{path}")]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("release", "variables", "peers", "interfaces"),
    [
        (JAZZY, {}, [], []),
        (JAZZY, {RANGE: "LOCALHOST", "ROS_STATIC_PEERS": "a;b"}, ["a", "b", "127.0.0.1"], []),
        (JAZZY, {"ROS_LOCALHOST_ONLY": "1", "ROS_STATIC_PEERS": "a"}, ["127.0.0.1"], []),
        (KILTED, {RANGE: "localhost"}, ["127.0.0.1"], []),
        (KILTED, {"ROS_LOCALHOST_ONLY": "1"}, [], []),
        (HUMBLE, {"ROS_LOCALHOST_ONLY": "1"}, [], ["127.0.0.1"]),
        (HUMBLE, {RANGE: "LOCALHOST"}, [], []),
    ],
)
def test_it_reaches_as_far_as_that_release_would(tmp_path, release, variables, peers, interfaces):
    environment, root = written(tmp_path, release, **variables)
    assert texts(root, "initialPeersList//address") == peers
    assert texts(root, "interfaceWhiteList/address") == interfaces
    assert texts(root, "transport_descriptor/type") == ["UDPv4"]
    assert "ROS_LOCALHOST_ONLY" not in environment


@pytest.mark.quick
def test_a_client_of_a_discovery_server_becomes_a_super_client(tmp_path):
    client = "<discovery_config><discoveryProtocol>CLIENT</discoveryProtocol></discovery_config>"
    (tmp_path / "lab.xml").write_text(USERS.replace("<builtin>", f"<builtin>{client}"))
    _, root = written(tmp_path, KILTED, FASTDDS_DEFAULT_PROFILES_FILE=str(tmp_path / "lab.xml"))
    assert texts(root, "discoveryProtocol") == ["SUPER_CLIENT"]
    assert texts(root, "userTransports/transport_id") == ["udp"]


@pytest.mark.quick
def test_transports_that_need_shared_memory_are_left_as_the_user_chose_them(tmp_path):
    with pytest.raises(NeedsSharedMemoryError, match="LARGE_DATA"):
        written(tmp_path, JAZZY, FASTDDS_BUILTIN_TRANSPORTS="LARGE_DATA?max_msg_size=1MB")


@pytest.mark.quick
def test_data_sharing_is_off_where_the_profile_sets_the_qos(tmp_path):
    _, root = written(tmp_path, JAZZY, RMW_FASTRTPS_USE_QOS_FROM_XML="1")
    assert texts(root, "data_sharing/kind") == ["OFF", "OFF"]
