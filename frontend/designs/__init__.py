"""The editors of layouts and tile sets. The admin and the workshop both serve these views."""
