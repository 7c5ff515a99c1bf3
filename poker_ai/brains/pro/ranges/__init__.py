"""The second stage: what each seat may hold, from its moves and from the reads on it."""
