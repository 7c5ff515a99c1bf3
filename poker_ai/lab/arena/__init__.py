"""Which brain wins, and by how much."""
