"""Scripted people, and whole matches on a virtual clock, with which to measure the bots."""
