"""What the editors' views have in common, and what they ask of the place that serves them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views import View

from games.accounts.limits import Limit
from games.designs.workshop import Workshop
from games.models import Player


class Place(ABC):
    """The admin or the workshop, as one request finds it."""

    frame: str  # the template that pages extend
    routes: str  # how the names of its routes begin
    is_for_players = False

    def __init__(self, workshop: Workshop[Any, Any], request: HttpRequest) -> None:
        self.workshop, self.request = workshop, request

    def url(self, name: str, *args: object) -> str:
        return reverse(self.routes + name, args=args)

    @property
    @abstractmethod
    def home(self) -> str:
        """Where the designs are listed."""

    @abstractmethod
    def player(self) -> Player: ...

    @abstractmethod
    def create(self, drawing: Any, slug: str = "", *, publish: bool = False) -> Any: ...

    @abstractmethod
    def spend(self, limit: Limit) -> None:
        """Raises `LimitReachedError`."""

    def menu(self) -> QuerySet[Any]:
        """The designs that forms offer."""
        return self.designs().filter(by_player=self.is_for_players)

    @abstractmethod
    def may(self, permission: str, design: Any = None) -> bool:
        """The permission is "view", "add", "change" or "delete"."""

    @abstractmethod
    def designs(self) -> QuerySet[Any]:
        """Those whose drafts the visitor may see."""

    @abstractmethod
    def context(self) -> dict[str, Any]:
        """What the frame needs."""

    @abstractmethod
    def log(self, design: Any, message: str, *, is_new: bool = False) -> None: ...


class DesignView(View):
    place_of: Callable[[HttpRequest], Place] = None  # type: ignore[assignment]  # from `as_view`
    permission = "change"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.place = self.place_of(request)
        self.require(self.permission)
        return super().dispatch(request, *args, **kwargs)

    def require(self, permission: str, design: Any = None) -> None:
        if not self.place.may(permission, design):
            raise PermissionDenied

    @property
    def workshop(self) -> Workshop[Any, Any]:
        return self.place.workshop

    @property
    def player(self) -> Player:
        return self.place.player()

    def design(self) -> Any:
        design = get_object_or_404(self.place.designs(), pk=self.kwargs["pk"])
        self.require(self.permission, design)
        return design

    def page(self, template: str, title: str, **context: Any) -> HttpResponse:
        context |= {"title": title, "place": self.place, "opts": self.workshop.model._meta}
        return TemplateResponse(self.request, f"designs/{template}", self.place.context() | context)
