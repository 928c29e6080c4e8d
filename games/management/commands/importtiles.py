from games.designs.commands import ImportCommand
from games.designs.tile_sets import TILE_SETS


class Command(ImportCommand):
    help = "Checks a tile set in a JSON file, and publishes it."
    workshop = TILE_SETS
