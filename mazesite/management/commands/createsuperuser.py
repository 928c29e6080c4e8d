"""`mazesite createsuperuser`: Django's, with this site's rules for names, and on a new site too."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection

from games.models import Player


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        if not connection.introspection.table_names():  # the site has never been started
            call_command("migrate", interactive=False, verbosity=0)
        return super().execute(*args, **options)

    def _validate_username(self, username: str, *_field_and_database: str) -> str | None:
        """Django's own check knows nothing of names that only look alike."""
        try:
            Player(username=Player.normalize_username(username)).full_clean(exclude=["password"])
        except ValidationError as error:
            return " ".join(error.messages)
        return None
