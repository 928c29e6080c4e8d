from games.models.cache import CacheVersion
from games.models.design import LayoutVersion, MazeLayout, TileSet, TileSetVersion
from games.models.gallery import BestTime, DesignReport, Exhibit, Like, SearchTerm, Trial
from games.models.match import Match, MatchEvent, Seat
from games.models.match_notes import Interruption, UnannouncedEnding
from games.models.modes import ClearedLevel, DailyMaze
from games.models.notice import Notice
from games.models.player import AccessChange, ApiToken, FormerName, Player
from games.models.playtest import PlayTest
from games.models.rating import Rating, RatingChange
from games.models.relationship import Block, Follow
from games.models.report import Report, ReportedLine, Review
from games.models.request_limits import Receipt, Tally
from games.models.signing_in import Identity, InvitationLink, Login
from games.models.site import MailStatus, SiteProfile
from games.models.standing import Band, ProgramWin, Record, Standing
from games.models.totals import CountedPlayer, DayTotals, PlayerTotals, SiteTotals

__all__ = [
    "AccessChange",
    "ApiToken",
    "Band",
    "BestTime",
    "Block",
    "CacheVersion",
    "ClearedLevel",
    "CountedPlayer",
    "DailyMaze",
    "DayTotals",
    "DesignReport",
    "Exhibit",
    "Follow",
    "FormerName",
    "Identity",
    "Interruption",
    "InvitationLink",
    "LayoutVersion",
    "Like",
    "Login",
    "MailStatus",
    "Match",
    "MatchEvent",
    "MazeLayout",
    "Notice",
    "PlayTest",
    "Player",
    "PlayerTotals",
    "ProgramWin",
    "Rating",
    "RatingChange",
    "Receipt",
    "Record",
    "Report",
    "ReportedLine",
    "Review",
    "SearchTerm",
    "Seat",
    "SiteProfile",
    "SiteTotals",
    "Standing",
    "Tally",
    "TileSet",
    "TileSetVersion",
    "Trial",
    "UnannouncedEnding",
]
