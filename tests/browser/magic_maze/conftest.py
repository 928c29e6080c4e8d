from pathlib import Path

import pytest

from tests.browser.magic_maze.board import SMALL_DESK, Board
from tests.browser.people import log_in

KIOSK = Path(__file__).with_name("kiosk.json").read_bytes()
# Past the checks, which would not let a shop be reached by vortex alone.
PUBLISH_KIOSK = f"""
import msgspec
from games.rules.magic_maze import tiles
plan = msgspec.json.decode({KIOSK!r}, type=tiles.TileSet)
for game in ("mall", "tabletop"):
    design, _ = TileSet.objects.get_or_create(slug=f"kiosk-{{game}}", ruleset=game)
    design.publish(msgspec.structs.replace(plan, ruleset=game))
"""
DEAL_LEVEL = """
from games import kinds
from games.matches import dealing
tiles, player = TileSet.objects.get(slug="tabletop").current, Player.objects.get(username={name!r})
print(dealing.start(kinds.TABLETOP, [player], tiles, level={level}, clock_ms=None, seed=1).pk)
"""


@pytest.fixture
def start_level(site):
    """Starts a Tabletop level for one, with no clock. Its mall grows the same way every time."""
    return lambda player, level: site.shell(DEAL_LEVEL.format(name=player.name, level=level))


@pytest.fixture(scope="session")
def start_kiosk(shared_site):
    """Starts a match on the small tile set, with no clock unless one is asked for."""
    shared_site.shell(PUBLISH_KIOSK)

    def start(host, *others, game="mall", **options):
        options = {"private": True, "clock_seconds": None, "tile_set": f"kiosk-{game}"} | options
        return host.start_match(others, game=game, **options)

    return start


@pytest.fixture
def visitor(site, new_page):
    """Gives a new player and their page. Logged in before any start, they are never late for it."""

    def arrive(**screen):
        player, page = site.sign_up(), new_page(**screen or SMALL_DESK)
        log_in(page, player.name)
        return player, page

    return arrive


@pytest.fixture
def solo(site, new_page, start_kiosk):
    """Opens a match for one on the small tile set, and gives its board and id once it is on."""

    def open_match(screen=None, **options):
        player = site.sign_up()
        match_id = start_kiosk(player, **options)
        board = Board.open(new_page(**screen or SMALL_DESK), match_id, player)
        board.wait_for_status("playing")
        return board, match_id

    return open_match
