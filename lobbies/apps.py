from django.apps import AppConfig


class LobbiesConfig(AppConfig):
    name = "lobbies"

    def ready(self) -> None:
        from lobbies import notices, visitors  # noqa: F401 - connects their signal receivers
