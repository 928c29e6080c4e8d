from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.built_ins import load_built_ins
        from games.results import forget

        post_migrate.connect(load_built_ins, sender=self)
        pre_delete.connect(forget, sender=self.get_model("Player"))
