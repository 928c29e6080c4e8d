from games.designs.commands import ExportCommand
from games.designs.tile_sets import TILE_SETS


class Command(ExportCommand):
    help = "Prints a published tile set as JSON."
    workshop = TILE_SETS
