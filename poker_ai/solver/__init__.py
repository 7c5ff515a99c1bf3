"""Trees and equilibria. Nothing here knows of a personality, a context or a bus."""
