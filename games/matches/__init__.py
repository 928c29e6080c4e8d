"""A match from its deal to its end: the log, the fold, replays, and who may see what."""
