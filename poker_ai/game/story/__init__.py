"""What a game keeps of play, and who walks in on it."""
