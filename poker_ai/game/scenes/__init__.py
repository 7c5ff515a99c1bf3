"""Scenes: reading them, and finding their likely mistakes."""
