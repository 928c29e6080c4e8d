"""From a query string to a board and back. Pages and the API take the same parameters."""

from collections.abc import Mapping
from typing import Any, Final

from django.utils.translation import gettext as _
from rest_framework import serializers

from games import data
from games.models import Game, LayoutVersion, TileSetVersion
from games.models.match import MAZE_GAMES
from games.results.boards import Board, Period
from games.rules.magic_maze.levels import LEVELS
from games.rules.maze.state import MAX_RACERS

MAX_NUMBER: Final = 32_767

Version = LayoutVersion | TileSetVersion


def _number(most: int, text: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, min_value=1, max_value=most, help_text=text)


class BoardQuery(serializers.Serializer[Any]):
    """A filter that does not apply to the game is ignored."""

    layout = serializers.SlugField(required=False, help_text="Maze: a layout's slug.")
    par = _number(MAX_NUMBER, "Maze: starts of this par. Without `layout`, on the standard one.")
    day = serializers.DateField(required=False, help_text="Daily maze: one day's board.")
    tile_set = serializers.SlugField(required=False, help_text="Magic Maze: a tile set's slug.")
    version = _number(MAX_NUMBER, "Of the layout or tile set. The default is the published one.")
    level = _number(max(LEVELS), "Tabletop: the level.")
    players = _number(MAX_RACERS, "Mall and Tabletop: the number of seats.")
    bots = serializers.BooleanField(default=False, help_text="The board for play with bots.")


class RankingQuery(BoardQuery):
    period = serializers.ChoiceField(
        Period.choices, default=Period.ALL.value, help_text="In UTC. A week starts on Monday."
    )


def find_board(game: str, chosen: Mapping[str, Any]) -> tuple[Board, Version | None]:
    """Takes validated filters. Raises `ValidationError` if they name an unknown design."""
    if game == Game.DAILY:
        return Board(game, day=chosen["day"].toordinal() if "day" in chosen else 0), None
    if game == Game.RACE:
        return Board(game, bots=int(chosen["bots"])), None
    version = _version(game, chosen)
    version_id = version.pk if version else 0
    if game == Game.MAZE:
        return Board(game, version_id, par=chosen.get("par", 0)), version
    level = chosen.get("level", 0) if game == Game.TABLETOP else 0
    players = 0 if game == Game.CLASSIC else chosen.get("players", 0)
    return Board(game, version_id, level=level, players=players, bots=int(chosen["bots"])), version


def versions_of(game: str) -> Any:
    model = LayoutVersion if game in MAZE_GAMES else TileSetVersion
    return model.objects.select_related("design")


def _version(game: str, chosen: Mapping[str, Any]) -> Version | None:
    field = "layout" if game == Game.MAZE else "tile_set"
    slug = chosen.get(field) or (game == Game.MAZE and "par" in chosen and data.STANDARD_LAYOUT)
    if not slug:
        return None
    versions = versions_of(game).filter(design__slug=slug).order_by("-number")
    if "version" in chosen:
        versions = versions.filter(number=chosen["version"])
    found: list[Version] = list(versions.defer("content"))
    if not found:
        raise serializers.ValidationError({field: [_("Nothing is published under that name.")]})
    return next((each for each in found if each.pk == each.design.current_id), found[0])


def parameters(board: Board, version: Version | None = None) -> dict[str, Any]:
    """The filters that lead to a board."""
    named: dict[str, Any] = {"game": board.game}
    if version and board.version:
        named["layout" if board.game == Game.MAZE else "tile_set"] = version.design.slug
        named["version"] = version.pk != version.design.current_id and version.number
    named |= {"par": board.par, "day": board.date, "level": board.level, "players": board.players}
    return {name: value for name, value in (named | {"bots": board.bots}).items() if value}
