"""Robot profiles, the mission, and the types for sensor readings and wheel commands."""
