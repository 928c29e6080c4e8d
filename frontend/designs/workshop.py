"""The editors as players find them: each has their own designs, and nobody else's."""

from typing import Any, Final

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from frontend.designs.base import DesignView, Place
from frontend.guests import player_or_new_guest
from games.accounts import limits
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.designs.workshop import Workshop
from games.matches.access import current_player
from games.models import Player

WORKSHOPS: Final[dict[str, Workshop[Any, Any]]] = {"layout": LAYOUTS, "tile_set": TILE_SETS}


class WorkshopPlace(Place):
    frame = "frontend/workshop/frame.html"
    is_for_players = True

    def __init__(self, column: str, request: HttpRequest) -> None:
        super().__init__(WORKSHOPS[column], request)
        self.routes = f"workshop-{column}-"

    @property
    def home(self) -> str:
        return reverse("workshop-mine")

    def may(self, permission: str, design: Any = None) -> bool:
        """Any design that gets here is the visitor's own. Matches point at what was published."""
        return permission != "delete" or not (design and design.versions.exists())

    def designs(self) -> QuerySet[Any]:
        player, designs = current_player(self.request), self.workshop.model.objects
        own: QuerySet[Any] = designs.filter(owner=player) if player else designs.none()
        return own

    def context(self) -> dict[str, Any]:
        return {}

    def log(self, design: Any, message: str, *, is_new: bool = False) -> None:
        """Revisions are all the log that a design with one editor needs."""

    def spend(self, limit: limits.Limit) -> None:
        player = current_player(self.request)
        limits.spend_in_batches(limit, player.pk if player else limits.address_of(self.request))

    def player(self) -> Player:
        return player_or_new_guest(self.request)

    def create(self, drawing: Any, slug: str = "", *, publish: bool = False) -> Any:
        return self.workshop.create_own(drawing, self.player(), publish=publish)


class DeleteView(DesignView):
    permission = "delete"

    def get(self, request: HttpRequest, pk: int) -> HttpResponse:
        return self.page("delete.html", self.design().title)

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.workshop.delete(self.design())
        return redirect(self.place.home)
