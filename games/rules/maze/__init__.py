"""The Maze: a short dash to the goal, alone or as a race."""
