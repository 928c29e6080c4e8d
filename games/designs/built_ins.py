"""Puts the built-in layout, tile sets and group in the database, after every migration run."""

from typing import Any, Final

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games import data
from games.designs.plays import exhibit_earlier_designs
from games.models import MazeLayout, TileSet
from games.models.design import LayoutVersion, TileSetVersion

DESIGNERS: Final = "tile designer"


def load_built_ins(**_signal: Any) -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes("games")):
        return  # migrated only part of the way, so the tables may not match the models
    with transaction.atomic():
        layout, _ = MazeLayout.objects.get_or_create(
            slug=data.STANDARD_LAYOUT, defaults={"title": "Standard"}
        )
        if _is_outdated(layout.current, data.standard_layout()):
            layout.publish(data.standard_layout(), built_in=True)
        for slug in data.TILE_SETS:
            tile_set, _ = TileSet.objects.get_or_create(slug=slug)
            if _is_outdated(tile_set.current, data.tile_set(slug)):
                tile_set.publish(data.tile_set(slug), built_in=True)
        exhibit_earlier_designs()
        create_permissions(apps.get_app_config("games"), verbosity=0)  # Django would, but later
        designers()


def designers() -> Group:
    """The group that may edit tile sets and layouts. Once made, it is the admins' to change."""
    group, is_new = Group.objects.get_or_create(name=DESIGNERS)
    if is_new:
        models = [model._meta.model_name for model in (MazeLayout, TileSet)]
        group.permissions.set(
            Permission.objects.filter(
                content_type__app_label="games", content_type__model__in=models
            ).exclude(codename="change_built_ins")
        )
    return group


def _is_outdated(current: LayoutVersion | TileSetVersion | None, shipped: object) -> bool:
    """What an admin has published stays, whatever an upgrade brings."""
    return current is None or (current.built_in and current.value != shipped)
