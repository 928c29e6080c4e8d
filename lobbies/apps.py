from django.apps import AppConfig


class LobbiesConfig(AppConfig):
    name = "lobbies"

    def ready(self) -> None:
        from games.matches import access, endings
        from lobbies import notices, visitors  # noqa: F401 - connects their signal receivers
        from lobbies.parties import watching

        if watching.may_watch not in access.guards:  # Django may call this twice
            access.guards.append(watching.may_watch)
            endings.subscribers.append(watching.announce_last_table)
