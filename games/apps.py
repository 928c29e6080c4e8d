from django.apps import AppConfig
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.built_ins import load_built_ins

        post_migrate.connect(load_built_ins, sender=self)
