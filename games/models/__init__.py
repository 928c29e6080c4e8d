from games.models.content import LayoutVersion, MazeLayout, TileSet, TileSetVersion
from games.models.match import Game, Match, MatchEvent, Seat
from games.models.player import ApiToken, Player

__all__ = [
    "ApiToken",
    "Game",
    "LayoutVersion",
    "Match",
    "MatchEvent",
    "MazeLayout",
    "Player",
    "Seat",
    "TileSet",
    "TileSetVersion",
]
