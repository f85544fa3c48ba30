"""The parts of the node `maze_solver`. Only `telemetry` imports rclpy."""
