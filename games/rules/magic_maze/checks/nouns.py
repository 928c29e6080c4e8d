"""What the checks call each kind of feature."""

from typing import Final

from games.rules.magic_maze.tiles import Feature, FeatureKind
from games.rules.problems import Phrase
from games.rules.words import gettext_noop as _

_NOUNS: Final[dict[FeatureKind, str]] = {
    "in": _("in door"),
    "out": _("out door"),
    "escalator": _("escalator"),
    "item": _("item"),
    "exit": _("exit"),
    "vortex": _("vortex"),
    "time": _("hourglass"),
    "camera": _("camera"),
    "crystal_ball": _("crystal ball"),
    "gate": _("gate"),
    "timer_wall": _("timer wall"),
    "low_door": _("low door"),
}


def noun(feature: Feature) -> Phrase:
    return Phrase(_NOUNS[feature.kind])
