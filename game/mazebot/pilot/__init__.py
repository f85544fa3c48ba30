"""The pilot: scans and odometry in, wheel commands out. Start reading at `Pilot.step`.

It never sees the true maze or the true pose. docs/developer/architecture.md has a diagram.
"""
