from django.apps import AppConfig


class LobbiesConfig(AppConfig):
    name = "lobbies"

    def ready(self) -> None:
        import lobbies.visitors  # noqa: F401 - connects its signal receivers
