"""What a robot is, what it senses and what it is told."""
