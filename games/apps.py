from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.designs.built_ins import load_built_ins
        from games.results.revisions import withdraw_player

        post_migrate.connect(load_built_ins, sender=self)
        pre_delete.connect(withdraw_player, sender=self.get_model("Player"))
