"""What a thousand guests and games add to SQLite, and what is left once the guests are tidied away.

Run it with `python -m tests.bench.growth`.
"""

import os
import tempfile
from datetime import timedelta

import django
from django.db import connection


def measure():
    from django.conf import settings
    from django.db import transaction
    from django.test import Client
    from django.utils import timezone

    from games.matches import endings
    from games.models import Match, Player
    from lobbies.upkeep import tidying
    from tests.support.results import played_magic_maze, solved_maze

    def bytes_in_use():
        names = ("page_count", "freelist_count", "page_size")
        pages, free, size = (
            connection.cursor().execute(f"PRAGMA {name}").fetchone()[0] for name in names
        )
        return (pages - free) * size

    def add(label, count, make):
        before = bytes_in_use()
        with transaction.atomic():
            made = [make(number) for number in range(count)]
        endings.announce()
        print(f"1,000 {label}: {(bytes_in_use() - before) / count / 1000:.1f} MB, from {count}")
        return made

    def new_guest(_number):
        Client().force_login(guest := Player.objects.create_guest())
        return guest

    empty = bytes_in_use()
    guests = add("guests", 1000, new_guest)
    add("won Maze runs", 500, lambda at: solved_maze(guests[at]))
    add("Mall matches of four", 20, lambda at: played_magic_maze(*guests[at::250], game="mall"))
    grown = bytes_in_use() - empty

    long_ago = timezone.now() - timedelta(days=settings.KEEP_GUESTS_DAYS + 1)
    Player.objects.update(date_joined=long_ago, last_login=long_ago)
    Match.objects.update(created_at=long_ago)
    tidying.delete_stale_rows()
    print(f"Left after tidying: {(bytes_in_use() - empty) / grown:.1%}")


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"MAZESITE_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        os.environ["DJANGO_SETTINGS_MODULE"] = "mazesite.settings"
        django.setup()
        from django.core.management import call_command

        call_command("migrate", verbosity=0)
        measure()


if __name__ == "__main__":
    main()
