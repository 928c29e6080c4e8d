"""Published layouts and tile sets. A draft is shown only to its maker."""

from typing import Any, cast

import msgspec
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, serializers, status
from rest_framework.decorators import action
from rest_framework.filters import OrderingFilter
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from games.designs.formats.layouts import TitledLayout
from games.designs.formats.text import MAX_TITLE_LENGTH, RefusedError
from games.designs.layouts import LAYOUTS
from games.designs.makers import MakerError
from games.designs.workshop import ConflictError
from games.models import MazeLayout, Player, TileSet
from games.rules.maze.checks import MAX_SIDE, MAX_STEP_LIMIT, MIN_SIDE
from games.rules.maze.layout import STEP_LIMIT


class DesignSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    title = serializers.CharField()
    version = serializers.IntegerField(source="current.number")
    published_at = serializers.DateTimeField(source="current.published_at")
    maker = serializers.CharField(source="maker_name", help_text="Empty for the site's own.")


class LayoutSerializer(DesignSerializer):
    grid = serializers.ListField(source="current.value.grid", child=serializers.CharField())
    step_limit = serializers.IntegerField(source="current.value.step_limit")
    start = serializers.ListField(
        source="current.value.start", child=serializers.IntegerField(), allow_null=True
    )


class DraftSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(read_only=True)
    title = serializers.CharField(max_length=MAX_TITLE_LENGTH)
    grid = serializers.ListField(
        child=serializers.RegexField(r"^[012]+$", min_length=MIN_SIDE, max_length=MAX_SIDE),
        min_length=MIN_SIDE,
        max_length=MAX_SIDE,
    )
    step_limit = serializers.IntegerField(default=STEP_LIMIT, min_value=1, max_value=MAX_STEP_LIMIT)
    start = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=MAX_SIDE - 1),
        min_length=2,
        max_length=2,
        default=None,
        allow_null=True,
        help_text="A square, as [x, y]. With none, starts are random.",
    )

    def drawing(self) -> TitledLayout:
        self.is_valid(raise_exception=True)
        try:
            drawing = LAYOUTS.read_draft(msgspec.json.encode(dict(self.validated_data)).decode())
        except RefusedError as error:
            raise serializers.ValidationError({"grid": [str(error)]}) from error
        if not drawing.title:
            raise serializers.ValidationError({"title": [_("A title needs some visible text.")]})
        return drawing


class Refused(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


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

    def get_queryset(self) -> QuerySet[Any]:
        """Lists hold what is in the gallery. Anything else that is published needs its slug."""
        designs = super().get_queryset().select_related("owner")
        return (
            designs.filter(exhibit__listed_at__isnull=False) if self.action == "list" else designs
        )


class LayoutViewSet(DesignViewSet):
    """Published Maze layouts."""

    queryset = MazeLayout.objects.exclude(current=None).select_related("current")
    serializer_class = LayoutSerializer

    @extend_schema(request=DraftSerializer, responses={201: DraftSerializer})
    def create(self, request: Request) -> Response:
        """Make a draft of your own. Win it through `POST matches/`, and then publish it."""
        drawing = DraftSerializer(data=request.data).drawing()
        try:
            layout = LAYOUTS.create_own(drawing, cast(Player, request.user))
        except MakerError as error:
            raise Refused(str(error), error.code) from error
        made = {"slug": layout.slug, **msgspec.structs.asdict(drawing)}
        return Response(DraftSerializer(made).data, status.HTTP_201_CREATED)

    @extend_schema(request=None, responses=LayoutSerializer)
    @action(["post"], detail=True)
    def publish(self, request: Request, slug: str) -> Response:
        """Publish your draft. Until you have won this drawing, it is 409 with `not_cleared`."""
        maker = cast(Player, request.user)
        layout = get_object_or_404(MazeLayout.objects.filter(owner=maker), slug=slug)
        drawing = LAYOUTS.working_copy(layout)
        try:
            layout = LAYOUTS.save(layout, drawing, layout.revision, maker, publish=True)
        except MakerError as error:
            raise Refused(str(error), error.code) from error
        except ConflictError as error:
            cause = _("It was changed just now. Try again.")
            raise Refused(cause, "changed") from error
        return Response(LayoutSerializer(layout).data)


class TileSetViewSet(DesignViewSet):
    """Published Magic Maze tile sets."""

    queryset = TileSet.objects.exclude(current=None).select_related("current")
    serializer_class = TileSetSerializer
    filterset_fields = ["ruleset"]
