"""Scenes: reading them, and finding their likely slips."""
