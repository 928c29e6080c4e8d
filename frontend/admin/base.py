"""What the admin's own pages for layouts and tile sets have in common."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.views import View

from games.designs.comparing import changed_settings
from games.designs.merging import Spot, differences
from games.designs.workshop import Workshop
from games.models import Player


class WorkshopAdmin(ModelAdmin[Any]):
    workshop: Workshop[Any, Any]
    editor_template: str

    def url(self, name: str, *args: object) -> str:
        return reverse(f"admin:games_{self.opts.model_name}_{name}", args=args)

    def picture_json(self, drawing: Any) -> str:
        return msgspec.json.encode(self.workshop.thumbnail(drawing)).decode()

    def comparison(
        self, one: Any, other: Any, labels: tuple[str, str], spots: Sequence[Spot] | None = None
    ) -> str:
        """Markup that shows two drawings at these spots, or else wherever they differ."""
        parts = self.workshop.parts(one), self.workshop.parts(other)
        spots = list(differences(*parts)) if spots is None else spots
        panels = [
            [
                side._asdict()
                | {"label": label, "name": panel.name}
                | {"picture": side.drawing and self.picture_json(side.drawing)}
                for label, side in zip(labels, panel.sides, strict=True)
            ]
            for panel in self.workshop.panels(one, other, spots)
        ]
        context = {"labels": labels, "panels": panels, "settings": changed_settings(*parts, spots)}
        return render_to_string("admin/designs/_comparison.html", context)


class DesignView(View):
    admin: WorkshopAdmin = None  # type: ignore[assignment]  # given to `as_view`
    permission = "change"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.require(self.permission)
        return super().dispatch(request, *args, **kwargs)

    def require(self, permission: str) -> None:
        if not getattr(self.admin, f"has_{permission}_permission")(self.request):
            raise PermissionDenied

    @property
    def workshop(self) -> Workshop[Any, Any]:
        return self.admin.workshop

    @property
    def player(self) -> Player:
        assert isinstance(self.request.user, Player)
        return self.request.user

    def design(self) -> Any:
        return get_object_or_404(self.workshop.model, pk=self.kwargs["pk"])

    def page(self, template: str, title: str, **context: Any) -> HttpResponse:
        context |= {"title": title, "opts": self.admin.opts}
        context = self.admin.admin_site.each_context(self.request) | context
        return TemplateResponse(self.request, f"admin/designs/{template}", context)
