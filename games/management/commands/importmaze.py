from games.designs.commands import ImportCommand
from games.designs.layouts import LAYOUTS


class Command(ImportCommand):
    help = (
        "Checks a Maze layout, a grid of 0, 1 and 2 in a text file or workbook, and publishes it."
    )
    workshop = LAYOUTS
