from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Importing these connects their signal receivers.
        from games.accounts import guests, moderation, sessions  # noqa: F401
        from games.designs import gallery, makers, plays  # noqa: F401
        from games.designs.built_ins import load_built_ins
        from games.modes import campaign  # noqa: F401
        from games.results import cache, challenges, entering, programs, revisions  # noqa: F401
        from games.results.backfill import after_migrating

        post_migrate.connect(load_built_ins, sender=self)
        post_migrate.connect(after_migrating, sender=self)
