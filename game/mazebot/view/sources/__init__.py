"""Where the robot on the screen comes from: a simulation or a bag. Nothing here draws."""
