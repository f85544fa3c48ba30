"""The parts of the node `maze_view`. Only `remote_control` imports rclpy."""
