"""Ghosts: personalities that are fitted to a player's recorded choices."""
