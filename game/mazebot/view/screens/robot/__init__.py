"""The screens that show a robot: simulated, live or replayed."""
