"""Lessons, in which the player is the algorithm and every act is judged against its rule."""
