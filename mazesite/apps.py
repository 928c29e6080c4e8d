from django.apps import AppConfig


class MazesiteConfig(AppConfig):
    name = "mazesite"

    def ready(self) -> None:
        import mazesite.checks  # noqa: F401 - registers them
