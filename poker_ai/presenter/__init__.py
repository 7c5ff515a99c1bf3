"""All that a table says and decides, short of drawing: its words, its pace, its house rules and its coach."""
