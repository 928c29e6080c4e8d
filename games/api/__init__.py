"""The REST API, but for lobbies."""
