"""Drawings as the browser's renderers take them."""

from collections.abc import Sequence
from typing import Any, Final

import msgspec
from django.template.loader import render_to_string

from games.designs.comparing import changed_settings
from games.designs.merging import Spot, differences
from games.designs.workshop import Workshop

TILES_ON_A_CARD: Final = 4


def picture_json(workshop: Workshop[Any, Any], drawing: Any) -> str:
    return msgspec.json.encode(workshop.thumbnail(drawing)).decode()


def comparison(
    workshop: Workshop[Any, Any],
    one: Any,
    other: Any,
    labels: tuple[str, str],
    spots: Sequence[Spot] | None = None,
) -> str:
    """Markup that shows two drawings at these spots, or else wherever they differ."""
    parts = workshop.parts(one), workshop.parts(other)
    spots = list(differences(*parts)) if spots is None else spots
    panels = [
        [
            side._asdict()
            | {"label": label, "name": panel.name}
            | {"picture": side.drawing and picture_json(workshop, side.drawing)}
            for label, side in zip(labels, panel.sides, strict=True)
        ]
        for panel in workshop.panels(one, other, spots)
    ]
    context = {"labels": labels, "panels": panels, "settings": changed_settings(*parts, spots)}
    return render_to_string("designs/_comparison.html", context)


def card_picture(workshop: Workshop[Any, Any], drawing: Any) -> str:
    """Of a tile set, only the first few."""
    if hasattr(drawing, "tiles"):
        drawing = msgspec.structs.replace(drawing, tiles=drawing.tiles[:TILES_ON_A_CARD])
    return picture_json(workshop, drawing)
