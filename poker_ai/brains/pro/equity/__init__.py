"""How often each holding wins, before the flop and on a board."""
