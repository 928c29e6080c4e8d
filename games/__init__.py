"""What a game is, and what is kept of it."""

from games.moved import keep_old_names

keep_old_names()
