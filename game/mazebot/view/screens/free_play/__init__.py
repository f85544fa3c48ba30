"""The screens of free play, on foot and in the robot."""
