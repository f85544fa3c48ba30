"""Scans and odometry in, velocities out. It never sees the true maze or the true pose."""
