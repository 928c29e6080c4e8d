from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.accounts import authenticators
from games.models import Player


class Command(BaseCommand):
    help = "Removes an account's authenticator app and recovery codes, when both are lost."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        player = Player.objects.filter(username=name).first()
        if player is None:
            raise CommandError(f"No account is named {name!r}.")
        authenticators.remove(player)
        self.stdout.write(f"{name} can log in without a code, and add a new app.")
