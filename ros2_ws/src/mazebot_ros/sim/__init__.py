"""The parts that `maze_sim` and `maze_gazebo` share. Only `referee_topics` imports rclpy."""
