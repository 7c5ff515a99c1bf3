"""PokerAI: the brains on the bus."""
