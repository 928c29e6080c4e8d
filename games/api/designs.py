"""Published layouts and tile sets. Drafts are never shown."""

from typing import Any

import msgspec
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework import serializers
from rest_framework.filters import OrderingFilter
from rest_framework.viewsets import ReadOnlyModelViewSet

from games.models import MazeLayout, TileSet


class DesignSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    title = serializers.CharField()
    version = serializers.IntegerField(source="current.number")
    published_at = serializers.DateTimeField(source="current.published_at")


class LayoutSerializer(DesignSerializer):
    grid = serializers.ListField(source="current.value.grid", child=serializers.CharField())
    step_limit = serializers.IntegerField(source="current.value.step_limit")


class TileSetSerializer(DesignSerializer):
    ruleset = serializers.CharField()
    tiles = serializers.SerializerMethodField(help_text="As in a tile set's file.")

    def get_tiles(self, tile_set: TileSet) -> list[dict[str, Any]]:
        assert tile_set.current
        tiles: list[dict[str, Any]] = msgspec.to_builtins(tile_set.current.value.tiles)
        return tiles


class DesignViewSet(ReadOnlyModelViewSet[Any]):
    lookup_field = "slug"
    lookup_value_regex = "[-a-zA-Z0-9_]+"
    filter_backends = [DjangoFilterBackend, OrderingFilter]
    ordering_fields = ["slug", "title"]
    ordering = ["slug"]


class LayoutViewSet(DesignViewSet):
    """Published Maze layouts."""

    queryset = MazeLayout.objects.exclude(current=None).select_related("current")
    serializer_class = LayoutSerializer


class TileSetViewSet(DesignViewSet):
    """Published Magic Maze tile sets."""

    queryset = TileSet.objects.exclude(current=None).select_related("current")
    serializer_class = TileSetSerializer
    filterset_fields = ["ruleset"]
