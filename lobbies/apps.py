from django.apps import AppConfig


class LobbiesConfig(AppConfig):
    name = "lobbies"

    def ready(self) -> None:
        # Importing these connects their signal receivers.
        from lobbies import account_changes  # noqa: F401
        from lobbies.live import broadcasts, credentials  # noqa: F401
        from lobbies.lobby import listing, seating  # noqa: F401
        from lobbies.parties import watching  # noqa: F401
