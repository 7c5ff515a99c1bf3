"""Who an NPC is, apart from how well it plays: traits, memory, mood and tells."""
