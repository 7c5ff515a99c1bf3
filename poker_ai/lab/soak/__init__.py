"""Long play at every kind of table, audited from its events."""
