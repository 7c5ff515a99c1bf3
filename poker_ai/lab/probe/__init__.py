"""What a brain loses to an opponent who knows its policy."""
