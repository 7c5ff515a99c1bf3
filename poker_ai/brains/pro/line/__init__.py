"""The first stage: from a context to the line of play that led to it."""
