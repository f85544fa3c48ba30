"""What the algorithms are built on: their base classes, their state, and walking a grid."""
