"""People together: lobbies, parties and the queue, and the live rooms of their matches."""
