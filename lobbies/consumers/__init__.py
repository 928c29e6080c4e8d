"""The socket endpoints."""
