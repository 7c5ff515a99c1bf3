"""Contexts, strategies and personalities: how an NPC chooses."""
