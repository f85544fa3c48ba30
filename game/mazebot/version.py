"""The release. setup.py reads this file, and package.xml repeats it."""

__version__ = "0.7.0"
