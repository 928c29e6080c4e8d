"""People together: lobbies, seats, presence, chat, and the live rooms of matches."""
