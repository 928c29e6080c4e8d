"""The words for a Magic Maze award."""

from typing import Final

from django import template
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.rules.magic_maze.awards import Award

register = template.Library()

WORDS: Final = {
    "items": (pgettext_lazy("award", "Sticky Fingers"), _("Items grabbed: %(times)s")),
    "explore": (pgettext_lazy("award", "Pathfinder"), _("Doors opened: %(times)s")),
    "vortex": (pgettext_lazy("award", "Vortex Wizard"), _("Vortex jumps: %(times)s")),
    "escalator": (pgettext_lazy("award", "Smooth Rider"), _("Escalator rides: %(times)s")),
    "north": (pgettext_lazy("award", "North Star"), _("Moves north: %(times)s")),
    "east": (pgettext_lazy("award", "Sunrise Runner"), _("Moves east: %(times)s")),
    "south": (pgettext_lazy("award", "Polar Penguin"), _("Moves south: %(times)s")),
    "west": (pgettext_lazy("award", "Wild West Hero"), _("Moves west: %(times)s")),
    None: (pgettext_lazy("award", "Lookout"), _("Was there for the crew")),
}


@register.filter
def award_title(award: Award) -> str:
    return str(WORDS[award.deed][0])


@register.filter
def award_reason(award: Award) -> str:
    return str(WORDS[award.deed][1]) % {"times": award.times}
