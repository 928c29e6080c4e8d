"""Quick play: one button seats strangers together, and bots fill in."""
