"""SLAM: match each scan to the earlier ones to find the pose, and add it to the map."""
