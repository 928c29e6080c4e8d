"""The gallery, each design's page, and the editors."""

from collections.abc import Iterator
from functools import partial

from django.urls import URLPattern, path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from frontend.designs.editor import EditorPage
from frontend.designs.routes import ROUTES, Routes
from frontend.designs.workshop import DeleteView, WorkshopPlace
from frontend.views import design_page, workshop

OWN_ROUTES: Routes = {
    "change": ("<int:pk>/change/", EditorPage),
    "delete": ("<int:pk>/delete/", DeleteView),
}


def _routes(column: str, folder: str) -> Iterator[URLPattern]:
    name, page, kind = f"workshop-{column}", f"workshop/{folder}/<slug:slug>/", {"column": column}
    yield path(page, design_page.show, kind, name=name)
    yield path(f"{page}do/", design_page.act, kind, name=f"{name}-do")
    yield path(f"{page}report/", design_page.report, kind, name=f"{name}-report")
    for verb, (route, view) in {**ROUTES[column], **OWN_ROUTES}.items():
        served = never_cache(
            ensure_csrf_cookie(view.as_view(place_of=partial(WorkshopPlace, column)))
        )
        yield path(f"workshop/make/{folder}/{route}", served, name=f"{name}-{verb}")


urlpatterns = [
    path("workshop/", workshop.gallery_page, name="workshop"),
    path("workshop/mine/", workshop.mine, name="workshop-mine"),
    path("workshop/trials/<slug:match_id>/", workshop.after_trial, name="workshop-trial"),
    path("workshop/mazes/<slug:slug>/preview.png", design_page.preview, name="workshop-preview"),
    *_routes("layout", "mazes"),
    *_routes("tile_set", "malls"),
]
