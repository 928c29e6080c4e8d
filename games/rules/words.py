"""Marks the rules' texts for translation. Whatever shows one translates it."""

from typing import Final


def gettext_noop(text: str) -> str:
    return text


_ = gettext_noop

# What a refusal may name in a placeholder.
NAMES: Final = (
    # Translators: the four colours only ever name a hero, as in "The %s hero is in the way."
    *(_("yellow"), _("orange"), _("green"), _("purple")),
    # Translators: the seven actions. Each stands alone, and in sentences such as "… to move west."
    *(_("north"), _("east"), _("south"), _("west"), _("explore"), _("escalator"), _("vortex")),
)
