"""Worlds and robot models for Gazebo, and where it is installed. Nothing here needs ROS."""
