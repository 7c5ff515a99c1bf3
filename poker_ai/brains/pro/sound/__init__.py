"""The third stage: each holding's chances of folding, staying in and raising."""
