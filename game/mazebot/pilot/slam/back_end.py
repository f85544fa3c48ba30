"""The SLAM back end: the features of walls and of posts, and the pose graph that they hang on."""

import numpy as np

from mazebot.core.geometry import Mask, Pose
from mazebot.pilot.slam.correction import Correction
from mazebot.pilot.slam.deskew import Sweep, TimedFeatures
from mazebot.pilot.slam.feature_map import FeatureMap, Sightings
from mazebot.pilot.slam.line_features import NO_FEATURES, LineFeatures, slants_of
from mazebot.pilot.slam.loop_closure import find_loop
from mazebot.pilot.slam.pose_filter import PoseFilter
from mazebot.pilot.slam.pose_graph import PoseGraph

_ON_A_WALL = 0.08  # m from a known feature
_NEAR = 4.0  # m; farther off, the floor would give more features than the walls do
_MANY_WALLS = 0.6  # the length of the mean of their normals, at most


class BackEnd:
    """All that scans are matched to. It begins at the filter's pose."""

    def __init__(self, pose_filter: PoseFilter, walls: LineFeatures = NO_FEATURES) -> None:
        self.walls = FeatureMap(walls)
        self.posts = FeatureMap()
        self.graph = PoseGraph(pose_filter.pose.position, pose_filter.errors[:3])
        self._began_among_walls = False

    def is_on_wall(self, sweep: Sweep, pose: Pose) -> Mask:
        """Which features cannot be a tilted lidar's floor, or lie on a wall that is known.

        All near ones of the first scan count, since something must fix the start's heading.
        """
        if not len(self.walls.features):
            return ~sweep.may_be_floor | (np.abs(sweep.lines.features.points) < _NEAR)
        is_on_wall = ~sweep.may_be_floor
        (doubtful,) = np.nonzero(~is_on_wall)
        if len(doubtful):
            pairs = self.walls.pair(sweep.lines.features.take(doubtful).moved(pose))
            is_wall = ~self.walls.sightings.may_be_floor[pairs.known] | self._began_among_walls
            is_on_wall[doubtful[pairs.seen]] = is_wall & (np.abs(pairs.gap) < _ON_A_WALL)
        return is_on_wall

    def close_loop(self, scan: TimedFeatures, pose_filter: PoseFilter) -> Correction | None:
        """If the scan closes a loop, bend the graph, and the features and the pose with it."""
        loop = find_loop(scan, self.walls, self.graph, pose_filter)
        if loop is None:
            return None
        errors = pose_filter.errors[:3]
        correction = self.graph.close_loop(pose_filter.pose.position, errors, loop)
        self.walls.bend(correction)
        self.posts.bend(correction)
        pose_filter.move(correction.at_robot, errors + correction.of_errors[-1])
        return correction

    def add_keyframe(
        self, walls: LineFeatures, may_be_floor: Mask, posts: LineFeatures, pose_filter: PoseFilter
    ) -> None:
        """Add the features that were just seen from the filter's pose."""
        self.graph.visit(pose_filter.pose.position, pose_filter.errors[:3])
        if len(walls) and not len(self.walls.features):
            # The floor is one line at most, which several walls outweigh.
            self._began_among_walls = abs(walls.normals.mean()) < _MANY_WALLS
        if len(posts):
            self.posts.learn(posts, self._sightings(posts, pose_filter))
        sightings = self._sightings(walls, pose_filter)._replace(may_be_floor=may_be_floor)
        self.walls.learn(walls, sightings)

    def _sightings(self, features: LineFeatures, pose_filter: PoseFilter) -> Sightings:
        return Sightings(
            pose_filter.errors_of(features),
            np.full(len(features), self.graph.current),
            slants_of(features.points - pose_filter.pose.position, features.normals),
            np.zeros(len(features), bool),
        )
