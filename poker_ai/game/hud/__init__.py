"""PokerHUD: what one seat may know, ready to draw."""
