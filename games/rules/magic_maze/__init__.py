"""Magic Maze: one engine, for which Classic, Mall and each Tabletop level are values."""
