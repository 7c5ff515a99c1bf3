"""What is said on the bus: events, a seat's context, reasoning, and the types of their fields."""
