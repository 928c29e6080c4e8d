from games.models.content import LayoutVersion, MazeLayout, TileSet, TileSetVersion
from games.models.match import Game, Match, MatchEvent, Seat
from games.models.player import ApiToken, Player
from games.models.playtest import PlayTest
from games.models.tally import Tally

__all__ = [
    "ApiToken",
    "Game",
    "LayoutVersion",
    "Match",
    "MatchEvent",
    "MazeLayout",
    "PlayTest",
    "Player",
    "Seat",
    "Tally",
    "TileSet",
    "TileSetVersion",
]
