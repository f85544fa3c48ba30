import json
import math
from pathlib import Path

import numpy as np
from rosbags.rosbag2 import Reader, StoragePlugin, Writer

from mazebot.bags.topics import TYPES

RECORDED = Path(__file__).parent / "recorded"
PLEDGE = RECORDED / "pledge"
OF_0_3_0 = RECORDED.with_name("recorded-by-0.3.0")  # never recorded again
OF_0_6_0 = RECORDED.with_name("recorded-by-0.6.0")  # nor this


def messages_in(bag, seconds=math.inf):
    """Lists of topic, type, time in ns and message, to be changed and written again."""
    with Reader(bag) as reader:
        return [
            [c.topic, c.msgtype, time, TYPES.deserialize_cdr(bytes(data), c.msgtype)]
            for c, time, data in reader.messages()
            if time < seconds * 1e9
        ]


def first_seconds(seconds, bag=PLEDGE):
    return messages_in(bag, seconds)


def with_settings(rows, **changes):
    message = on("/maze/settings", rows)[0][3]
    message.data = json.dumps(json.loads(message.data) | changes)
    return rows


def as_others_record(bag=PLEDGE, seconds=math.inf):
    topics = ("/scan", "/odom", "/cmd_vel", "/tf_static")
    return [row for row in messages_in(bag, seconds) if row[0] in topics]


def write_bag(folder, rows, storage=StoragePlugin.MCAP, compression=None):
    """A message that is bytes is of a type that no reader knows."""
    writer = Writer(folder, version=8, storage_plugin=storage)
    connections = {}
    if compression:
        writer.set_compression(*compression)
    with writer:
        for topic, kind, time, message in rows:
            is_raw = isinstance(message, bytes)
            if topic not in connections:
                told = {"msgdef": "???", "rihs01": "RIHS01_0"} if is_raw else {"typestore": TYPES}
                connections[topic] = writer.add_connection(topic, kind, **told)
            data = message if is_raw else TYPES.serialize_cdr(message, kind)
            writer.write(connections[topic], time, data)
    return folder


def on(topic, rows):
    return [row for row in rows if row[0] == topic]


def tampered(folder, bag=PLEDGE, nth=20):
    """The wall to the robot's left is 3 cm nearer in one scan, which is a keyframe."""
    rows = first_seconds(6, bag)
    scan = on("/scan", rows)[nth][3]
    scan.ranges = scan.ranges - np.float32(0.03) * (abs(np.arange(360) - 90) < 45)
    return write_bag(folder, rows)
