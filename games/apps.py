from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save, pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.designs.built_ins import load_built_ins
        from games.matches import endings
        from games.models import MazeLayout, Player, TileSet
        from games.modes import campaign
        from games.results import cache, ratings, records, revisions, standings, totals, verdicts

        if verdicts.judge_and_save in endings.subscribers:
            return  # Django may call this twice
        # Ahead of any other app's, which may read the verdict too.
        endings.subscribers[:0] = [
            verdicts.judge_and_save,
            standings.add_match,
            records.add_match,
            totals.add_match,
            campaign.update,
            ratings.add_match,
            cache.change_for_match,
        ]
        revisions.subscribers[:0] = [campaign.update, ratings.revise, cache.change_for_match]

        post_migrate.connect(load_built_ins, sender=self)
        pre_delete.connect(revisions.withdraw_player, sender=Player)
        post_save.connect(revisions.follow_ban, sender=Player)
        for named in (Player, MazeLayout, TileSet):
            post_save.connect(cache.change_for_name, sender=named)
