"""Bots play a draft in a process of their own, so that live matches do not wait for them."""
