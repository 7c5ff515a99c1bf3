"""What a game does round a table: it seats people, sells chips and keeps play going."""
