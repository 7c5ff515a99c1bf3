"""What makes a game of the hands: moments, table talk, the record, and strangers who walk in."""
