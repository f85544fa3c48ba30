"""Making a run: in one process, or with ROS nodes."""
