"""What bots are called. No player can take one of these names."""

from typing import Final

BOT_NAMES: Final = ("Ada", "Bo", "Cy", "Dot", "Eli", "Fay", "Gus", "Hal", "Ivy")


def bot_name(seat: int) -> str:
    return f"Bot {BOT_NAMES[seat] if seat < len(BOT_NAMES) else seat + 1}"
