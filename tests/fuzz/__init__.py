"""Malformed and illegal input, in bulk, against a real server."""
