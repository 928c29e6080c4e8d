"""Players that see only what a person would. Pure, like the rules."""
