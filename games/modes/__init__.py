"""Ways to play that last beyond one match: the daily maze, the campaign and the tutorial."""
