"""What every view shares, short of drawing: the table's wording, pacing, house rules and coach."""
