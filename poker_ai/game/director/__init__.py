"""PokerBetting and PokerHandEval: the table on the bus."""
