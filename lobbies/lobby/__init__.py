"""Lobbies: one table with a code and a host, which plays match after match."""
