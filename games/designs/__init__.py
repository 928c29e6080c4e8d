"""Drafts of layouts and tile sets: checking, saving, publishing and trying them."""
