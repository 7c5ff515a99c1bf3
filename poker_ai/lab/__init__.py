"""Measuring brains and the table: who wins, how each plays, what can be exploited, and what breaks."""
