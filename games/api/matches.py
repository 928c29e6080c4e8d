"""Starting a Maze run, and reading any match."""

import json
from typing import Any, cast

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.generics import GenericAPIView, ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games import kinds
from games.api.fields import BySlugField, validated
from games.api.serializers import (
    EventSerializer,
    MatchSerializer,
    ReplaySerializer,
    ReviewSerializer,
)
from games.designs.formats.text import RefusedError
from games.designs.layouts import LAYOUTS
from games.matches import dealing, replay
from games.matches.access import watched_match
from games.models import Match, MazeLayout, Player
from games.models.design import built_in_design


class NewMatchSerializer(serializers.Serializer[Any]):
    game = serializers.ChoiceField(list(kinds.where(lambda kind: kind.starts_alone)))
    layout = BySlugField(
        queryset=MazeLayout.objects.all(),
        allow_null=True,
        help_text="Your own draft gives a trial.",
    )
    fresh = serializers.BooleanField(default=False, help_text="Maze: on a generated layout.")
    ghost = serializers.CharField(
        required=False, allow_null=True, help_text="A finished run's id: its deal again, unranked."
    )

    def validate_layout(self, layout: MazeLayout | None) -> MazeLayout | None:
        if layout and not layout.current_id and layout.owner_id != self.context["player"].pk:
            self.fields["layout"].fail("does_not_exist", slug_name="slug", value=layout.slug)
        return layout

    def validate_ghost(self, match_id: str | None) -> Match | None:
        match = Match.objects.filter(pk=match_id).first()
        if match_id and not (match and match.can_be_ghost):
            raise serializers.ValidationError(_("That is no finished Maze or Sprint."))
        return match

    def validate(self, chosen: dict[str, Any]) -> dict[str, Any]:
        given = [name for name in ("layout", "fresh", "ghost") if chosen.get(name)]
        if len(given) > 1:
            problem = _("Give only one of layout, fresh and ghost.")
        elif "layout" in given and kinds.named(chosen["game"]).design is None:
            problem = _("This game is not played on a layout.")
        elif "ghost" in given and chosen["ghost"].game != chosen["game"]:
            problem = _("That run is of another game.")
        else:
            return chosen
        raise serializers.ValidationError({given[-1]: [problem]})


class EventsQuery(serializers.Serializer[Any]):
    after = serializers.IntegerField(default=0, min_value=0, help_text="Only a higher `seq`.")


def detailed(found: Any) -> QuerySet[Match]:
    designs = found.with_seats().select_related("layout__design", "tile_set__design")
    return cast(QuerySet[Match], designs.defer("setup", "layout__content", "tile_set__content"))


def _trial(layout: MazeLayout, maker: Player, *, by_token: bool) -> Match:
    try:
        match = LAYOUTS.start_trial(layout, LAYOUTS.working_copy(layout), maker)
    except RefusedError as error:
        raise serializers.ValidationError({"layout": [str(error)]}) from error
    match.seats.update(by_token=by_token)
    return match


class MatchesView(ListAPIView[Match]):
    """The public matches that are running, the newest first."""

    serializer_class = MatchSerializer
    filterset_fields = ["game"]

    def get_queryset(self) -> QuerySet[Match]:
        return detailed(Match.objects.on_air())

    @extend_schema(request=NewMatchSerializer, responses={201: MatchSerializer})
    def post(self, request: Request) -> Response:
        """Start a Maze or Sprint, and abandon your last. Its clock starts with its first socket."""
        asked = validated(NewMatchSerializer, request, context={"player": request.user})
        kind, player = kinds.named(asked["game"]), cast(Player, request.user)
        chosen = kind.design and asked.get(kind.design.column)
        if chosen and chosen.owner_id == player.pk and (chosen.draft or not chosen.current_id):
            trial = _trial(chosen, player, by_token=request.auth is not None)
            return Response(MatchSerializer(trial).data, status.HTTP_201_CREATED)
        design = chosen or built_in_design(kind)
        match = dealing.start_alone(
            kind,
            player,
            design and design.current,
            by_token=request.auth is not None,
            fresh=asked["fresh"],
            ghost=asked.get("ghost"),
        )
        return Response(MatchSerializer(match).data, status.HTTP_201_CREATED)


class MatchView(APIView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, match_id: str) -> Response:
        """A match's status, players and result."""
        return Response(
            MatchSerializer(watched_match(request, match_id, detailed(Match.objects))).data
        )


class MatchEventsView(GenericAPIView[Any]):
    filter_backends = []

    @extend_schema(parameters=[EventsQuery], responses=EventSerializer(many=True))
    def get(self, request: Request, match_id: str) -> Response:
        """A match's log, in order."""
        after = validated(EventsQuery, request)["after"]
        events = watched_match(request, match_id).events.filter(seq__gt=after).order_by("seq")
        page = self.paginate_queryset(events) or []
        return self.get_paginated_response([json.loads(event.body) for event in page])


class ReplayView(APIView):
    @extend_schema(responses=ReplaySerializer)
    def get(self, request: Request, match_id: str) -> HttpResponse:
        """All that it takes to show a finished match again."""
        match = watched_match(request, match_id, detailed(Match.objects))
        if not match.is_over:
            raise NotFound(_("The match is still on."), "running")
        loaded = replay.load(match)
        # Not through its serializer, which would hold several copies of a long log.
        review = loaded.review and ReviewSerializer(loaded.review).data
        body = {"state": loaded.state, "events": loaded.events, "review": review}
        return HttpResponse(msgspec.json.encode(body), "application/json")
