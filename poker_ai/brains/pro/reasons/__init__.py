"""The last stage: a decision in words, and the ranges that a HUD shows."""
