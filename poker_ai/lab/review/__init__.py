"""How like real players a brain chooses."""
