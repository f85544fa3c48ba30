"""The screens on which the player draws walls."""
