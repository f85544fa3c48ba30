"""The robot and the laptop as two network namespaces, joined by one link and to nothing else."""

import json
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.ros.common.test_dds_profile import shared_memory_of
from tests.ros.conftest import PATIENCE

ADDRESSES = {"robot": "192.0.2.1/24", "laptop": "192.0.2.2/24"}
CUT = 3.0  # s


class Wifi:
    def __init__(self):
        self.hosts = {host: f"mazebot-{host}-{os.getpid()}" for host in ADDRESSES}

    def on(self, host, *command):
        return ["ip", "netns", "exec", self.hosts[host], *command]

    def connect(self):
        for name in self.hosts.values():
            subprocess.run(["ip", "netns", "add", name], check=True)
        link = f"ip link add wlan type veth peer name wlan netns {self.hosts['laptop']}"
        subprocess.run(self.on("robot", *link.split()), check=True)
        for host, address in ADDRESSES.items():
            steps = f"addr add {address} dev wlan\nlink set wlan up\nlink set lo up\n"
            steps += "route add 224.0.0.0/4 dev wlan\n"
            subprocess.run(self.on(host, "ip", "-batch", "-"), input=steps, text=True, check=True)

    def lose(self, percent):
        """Of the packets on the link, each way, before fragments are put together again."""
        rules = f"""flush ruleset
            table ip wifi {{ chain air {{ type filter hook prerouting priority -500;
            iifname "wlan" numgen random mod 100 <= {percent - 1} counter drop; }}; }}"""
        for host in self.hosts:
            subprocess.run(self.on(host, "nft", "-f", "-"), input=rules, text=True, check=True)

    def has_lost_packets(self):
        listings = (
            subprocess.check_output(self.on(h, "nft", "list", "ruleset")) for h in self.hosts
        )
        return all(b"packets 0 " not in listing for listing in listings)


@pytest.fixture
def wifi():
    if not (shutil.which("ip") and shutil.which("nft") and os.geteuid() == 0):
        pytest.skip("network namespaces need root, iproute2 and nftables")
    wifi = Wifi()
    try:
        wifi.connect()
        yield wifi
    finally:
        for name in wifi.hosts.values():
            subprocess.run(["ip", "netns", "delete", name], check=False)


@pytest.mark.thorough
def test_it_stops_in_a_cut_touches_nothing_and_finishes(wifi, graph, small_maze):
    environment = os.environ | {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "SUBNET",
        "ROS_LOCALHOST_ONLY": "0",
    }

    def start(host, *words, **options):
        return graph.spawn(wifi.on(host, sys.executable, *words), env=environment, **options)

    wifi.lose(10)
    start("robot", "-m", "mazebot_ros.maze_sim", "--ros-args", "-p", f"maze:={small_maze}")
    start("robot", "-m", "mazebot_ros.maze_guard")
    solver = ["--ros-args", "-r", "cmd_vel:=maze/cmd_auto", "-p", "algorithm:=pledge"]
    start("laptop", "-m", "mazebot_ros.maze_solver", *solver)
    watcher = start("robot", Path(__file__).with_name("watch_the_robot.py"), stdout=subprocess.PIPE)
    deadline = time.monotonic() + 200
    seen = []

    def watch_until(condition):
        while not (seen and condition(seen[-1])):
            assert time.monotonic() < deadline
            seen.append(json.loads(watcher.stdout.readline()))

    watch_until(
        lambda now: now["pose"][1] > 0.25 and math.dist(now["pose"], seen[-2]["pose"]) > 0.007
    )
    wifi.lose(100)
    cut_at = time.monotonic()
    watch_until(lambda now: now["time"] > cut_at + CUT)
    wifi.lose(10)
    in_the_cut = [one["pose"] for one in seen if one["time"] > cut_at]
    standing = [one["pose"] for one in seen if one["time"] > cut_at + CUT / 2]
    assert standing[0] == standing[-1]
    assert math.dist(in_the_cut[0][:2], standing[-1][:2]) < 0.2

    watch_until(lambda now: "outcome" in now)
    assert (seen[-1]["outcome"], seen[-1]["contacts"]) == ("solved", "0")
    assert wifi.has_lost_packets()


@pytest.mark.parametrize(("reach", "is_heard"), [("SUBNET", True), ("LOCALHOST", False)])
def test_a_guard_is_on_the_network_only_if_its_range_says_so(wifi, graph, reach, is_heard):
    wifi.lose(100)  # the packets are only counted
    guard = graph.spawn(
        wifi.on("robot", sys.executable, "-m", "mazebot_ros.maze_guard"),
        env=os.environ | {"ROS_AUTOMATIC_DISCOVERY_RANGE": reach},
        stderr=subprocess.PIPE,
    )
    while "settings:" not in guard.stderr.readline():
        assert guard.poll() is None
    assert shared_memory_of(guard) == []

    def has_reached_the_laptop():
        time.sleep(0.2)
        return b"packets 0 " not in subprocess.check_output(
            wifi.on("laptop", "nft", "list", "ruleset")
        )

    assert graph.holds_within(PATIENCE if is_heard else 1, has_reached_the_laptop) == is_heard
