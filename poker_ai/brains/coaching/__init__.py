"""The coach's one judgement of a turn, which the hint, the review and the report all use."""
