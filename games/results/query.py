"""From a query string to a board and back. Pages and the API take the same parameters."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from games import kinds
from games.kind_types import Kind
from games.models import LayoutVersion, TileSetVersion
from games.models.design import DesignVersion
from games.results.boards import Leaderboard, Period, board_for
from games.results.filters import FILTERS, MAX_NUMBER, filters_of


class BoardQuery(serializers.Serializer[Any]):
    """A filter that does not fit the game or the other filters is left out: see `left_out`."""

    version = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_NUMBER,
        help_text="Of the layout or tile set. The default is the published one.",
    )
    rules = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_NUMBER,
        help_text="With `level`: the board of an earlier rules version.",
    )

    def get_fields(self) -> dict[str, Any]:
        return {name: each.field() for name, each in FILTERS.items()} | super().get_fields()


class RankingQuery(BoardQuery):
    period = serializers.ChoiceField(
        Period.choices, default=Period.ALL.value, help_text="In UTC. A week starts on Monday."
    )


def find_board(game: str, chosen: Mapping[str, Any]) -> tuple[Leaderboard, DesignVersion | None]:
    """Takes validated filters. Raises `ValidationError` if they name an unknown design."""
    kind = kinds.named(game)
    design = _design(kind, chosen)
    found: dict[str, Any] = {kind.design.column: design and design.board_id} if kind.design else {}
    version = min(chosen.get("rules", kind.version), kind.version)
    return board_for(kind, {**chosen, **found}).under_rules(version), design


def left_out(board: Leaderboard, chosen: Mapping[str, Any]) -> dict[str, str]:
    """Says why, for each filter that was asked for and plays no part in the board found."""
    known = {each.name for each in filters_of(board.kind)} | {"period"}
    known |= {"version"} if _has_designs(board.kind) else set()
    known |= {"rules"} if "level" in known else set()
    # Forms always send these, and they narrow nothing.
    asked = [name for name, value in chosen.items() if value not in (False, "normal", Period.ALL)]
    clashes: dict[str, str] = {}
    if board.fresh:
        reason = _("Fresh mazes are all different, so you cannot pick one, or its length.")
        clashes |= dict.fromkeys(("layout", "version", "par"), reason)
    if not board.bots:
        clashes["difficulty"] = _("The bots' skill counts only together with “With bots”.")
    if not board.level:
        clashes["rules"] = _("Earlier rules count only together with a level.")
    if board.day:
        clashes["period"] = _("One day's leaderboard has no week or month.")
    foreign = _("This game has no filter “%s”.")
    reasons = {name: clashes.get(name) if name in known else foreign % name for name in asked}
    return {name: reason for name, reason in reasons.items() if reason}


def _has_designs(kind: Kind) -> bool:
    return any(each.column == "version" for each in filters_of(kind))


def versions_of(game: str) -> Any:
    design = kinds.named(game).design
    model = TileSetVersion if design and design.column == "tile_set" else LayoutVersion
    return model.objects.select_related("design")


def _design(kind: Kind, chosen: Mapping[str, Any]) -> DesignVersion | None:
    asked = [each for each in filters_of(kind) if each.name in chosen]
    if not (kind.design and _has_designs(kind)) or (
        kind.design.can_be_fresh and chosen.get("fresh")
    ):
        return None
    if "version" not in chosen and not any(e.needs_design or e.column == "version" for e in asked):
        return None
    slug = chosen.get(kind.design.column, kind.design.built_in)
    versions = versions_of(kind.name).filter(design__slug=slug).order_by("-number")
    if "version" in chosen:
        versions = versions.filter(number=chosen["version"])
    found: list[DesignVersion] = list(versions.defer("content"))
    if not found:
        problem = _("Nothing is published under that name.")
        raise serializers.ValidationError({kind.design.column: [problem]})
    return next((each for each in found if each.pk == each.design.current_id), found[0])


def parameters(board: Leaderboard, version: DesignVersion | None = None) -> dict[str, Any]:
    """The filters that lead to a board."""
    named: dict[str, Any] = {"game": board.game}
    for each in filters_of(board.kind):
        if number := getattr(board, each.column):
            named |= each.to_parameters(number, version)
    return named if board == board.under_rules(None) else named | {"rules": board.rules or 1}
