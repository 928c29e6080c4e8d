"""What a game is, and what is kept of it."""
