"""The ROS 2 nodes. Each converts a message, makes one call into `mazebot`, and publishes."""
