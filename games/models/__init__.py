from games.models.cache import CacheVersion
from games.models.campaign import ClearedLevel
from games.models.content import LayoutVersion, MazeLayout, TileSet, TileSetVersion
from games.models.daily import DailyMaze
from games.models.match import Match, MatchEvent, Seat, UnannouncedEnding
from games.models.player import AccessChange, ApiToken, Player
from games.models.playtest import PlayTest
from games.models.standing import Band, Record, Standing
from games.models.tally import Tally
from games.models.totals import PlayerTotals, SiteTotals

__all__ = [
    "AccessChange",
    "ApiToken",
    "Band",
    "CacheVersion",
    "ClearedLevel",
    "DailyMaze",
    "LayoutVersion",
    "Match",
    "MatchEvent",
    "MazeLayout",
    "PlayTest",
    "Player",
    "PlayerTotals",
    "Record",
    "Seat",
    "SiteTotals",
    "Standing",
    "Tally",
    "TileSet",
    "TileSetVersion",
    "UnannouncedEnding",
]
