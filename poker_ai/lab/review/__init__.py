"""Reviewing recorded hands: how often a brain agrees with the players, and what their mistakes cost."""
