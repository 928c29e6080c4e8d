from games.designs.commands import ExportCommand
from games.designs.layouts import LAYOUTS


class Command(ExportCommand):
    help = "Prints a published Maze layout as rows of 0, 1 and 2."
    workshop = LAYOUTS
