"""Players that see only what a person would. Pure, like the rules."""

from games.bots.team import suggest

__all__ = ["suggest"]
