from games.models.cache import CacheVersion
from games.models.campaign import ClearedLevel
from games.models.content import LayoutVersion, MazeLayout, TileSet, TileSetVersion
from games.models.daily import DailyMaze
from games.models.log import Interruption, MatchEvent, UnannouncedEnding
from games.models.match import Match
from games.models.notice import Notice
from games.models.player import AccessChange, ApiToken, Player
from games.models.playtest import PlayTest
from games.models.rating import Rating, RatingChange
from games.models.receipt import Receipt
from games.models.seat import Seat
from games.models.social import Block, Follow, Report, ReportedLine
from games.models.standing import Band, Record, Standing
from games.models.tally import Tally
from games.models.totals import PlayerTotals, SiteTotals

__all__ = [
    "AccessChange",
    "ApiToken",
    "Band",
    "Block",
    "CacheVersion",
    "ClearedLevel",
    "DailyMaze",
    "Follow",
    "Interruption",
    "LayoutVersion",
    "Match",
    "MatchEvent",
    "MazeLayout",
    "Notice",
    "PlayTest",
    "Player",
    "PlayerTotals",
    "Rating",
    "RatingChange",
    "Receipt",
    "Record",
    "Report",
    "ReportedLine",
    "Seat",
    "SiteTotals",
    "Standing",
    "Tally",
    "TileSet",
    "TileSetVersion",
    "UnannouncedEnding",
]
