"""Marks the rules' texts for `makemessages`. Whatever shows one translates it."""

from typing import Final


def gettext_noop(text: str) -> str:
    return text


_ = gettext_noop

# What a refusal may name in a placeholder.
NAMES: Final = (
    *(_("yellow"), _("orange"), _("green"), _("purple")),
    *(_("north"), _("east"), _("south"), _("west"), _("explore"), _("escalator"), _("vortex")),
)
