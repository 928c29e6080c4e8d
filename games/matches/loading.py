"""Reads one match with what goes with it, in plain queries, since every run does so often."""

from typing import Final

from games.models import LayoutVersion, Match, MazeLayout, Player, Seat, plain

MATCH: Final = """games_match
    LEFT JOIN games_layoutversion ON games_layoutversion.id = layout_id
    LEFT JOIN games_mazelayout ON games_mazelayout.id = design_id
    WHERE games_match.id = %s"""
SEATS: Final = """games_seat LEFT JOIN games_player ON games_player.id = player_id
    WHERE match_id = %s ORDER BY "index" """
PUBLISHED_LAYOUT: Final = """games_mazelayout
    JOIN games_layoutversion ON games_layoutversion.id = current_id WHERE slug = %s"""


def whole(match_id: str) -> Match | None:
    """With its layout, its seats and their players."""
    match: Match
    for match, version, design in plain.joined([Match, LayoutVersion, MazeLayout], MATCH, match_id):
        if version:
            match.layout, version.design = version, design
        seated = plain.joined([Seat, Player], SEATS, match_id)
        for seat, player in seated:
            seat.match, seat.player = match, player
        match.loaded_seats = [seat for seat, _player in seated]
        return match
    return None


def published_layout(slug: str) -> LayoutVersion | None:
    version: LayoutVersion
    for version, design in plain.joined([LayoutVersion, MazeLayout], PUBLISHED_LAYOUT, slug):
        version.design = design
        return version
    return None
