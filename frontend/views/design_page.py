"""A published design's page, and its buttons."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from frontend import difficulty, scenes
from frontend.designs.pictures import picture_json
from frontend.designs.workshop import WORKSHOPS, WorkshopPlace
from frontend.form_actions import Page, perform_and_redirect
from frontend.forms.reports import NoteForm
from frontend.guests import player_or_new_guest
from frontend.links import address_for_friends
from games.accounts import limits
from games.designs import gallery, plays
from games.designs.formats.text import RefusedError
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.models import LayoutVersion
from games.models.design import lobby_options
from lobbies.lobby import actions


def _design(column: str, slug: str) -> Any:
    """One that is published, or was."""
    designs = WORKSHOPS[column].model.objects.exclude(exhibit=None).defer("draft")
    return get_object_or_404(designs.select_related("exhibit", "current", "owner"), slug=slug)


@require_safe
@never_cache
@shows_results
def show(request: HttpRequest, column: str, slug: str) -> HttpResponse:
    design, player, workshop = _design(column, slug), current_player(request), WORKSHOPS[column]
    context = {"design": design, "is_mine": player is not None and design.owner == player}
    if design.current is None:
        return render(request, "frontend/workshop/withdrawn.html", context, status=410)
    exhibit = design.exhibit
    context |= {
        "exhibit": exhibit,
        "picture": picture_json(workshop, workshop.published(design)),
        "site": address_for_friends(request),
        "times": plays.best_times(exhibit, design.current) if design.by_player else None,
        "is_liked": player and player.likes.filter(exhibit=exhibit).exists(),
        # A title that no moderator has read must not reach the gallery by way of a credit.
        "names_source": design.source
        and design.source.current_id
        and (design.source.exhibit.listed_at or not exhibit.listed_at),
    }
    return render(request, "frontend/workshop/design.html", context)


@require_safe
@cache_control(max_age=3600)
def preview(request: HttpRequest, slug: str) -> HttpResponse:
    layout = get_object_or_404(LayoutVersion.objects.published(), design__slug=slug).value
    return HttpResponse(scenes.layout_preview(layout), "image/png")


@require_POST
def act(request: HttpRequest, column: str, slug: str) -> HttpResponse:
    design, verb = _design(column, slug), request.POST.get("do", "")

    def perform() -> Page | None:
        try:
            if verb in ("list", "unlist", "withdraw", "reinstate"):
                _act_as_maker(request, design, verb)
                return None
            return _act_as_visitor(request, design, verb) if design.current else None
        except RefusedError as error:
            raise ValidationError(str(error)) from error

    return perform_and_redirect(request, perform, design.get_absolute_url())


def _act_as_visitor(request: HttpRequest, design: Any, verb: str) -> Page | None:
    options = lobby_options(design) | {"difficulty": difficulty.chosen(request), "private": True}
    if verb == "play":
        return actions.quick_start(player_or_new_guest(request), options, bots=3)
    if verb == "together":
        return actions.create(player_or_new_guest(request), options)
    if verb == "remix":
        place = WorkshopPlace(design.column, request)
        return place.url("change", place.workshop.remix(design, place.player()).pk)
    if verb not in ("like", "unlike"):
        raise ValidationError(_("That button does nothing."))
    player = current_player(request)
    if player is None or player.is_guest:
        return reverse("signup", query={"next": design.get_absolute_url()})
    gallery.set_like(design.exhibit, player, likes=verb == "like")
    return None


def _act_as_maker(request: HttpRequest, design: Any, verb: str) -> None:
    player, workshop = current_player(request), WORKSHOPS[design.column]
    if player is None or design.owner != player:
        raise PermissionDenied
    limits.spend("design_saves", player.pk)
    if verb == "list":
        gallery.ask(design.exhibit)
    elif verb == "unlist":
        gallery.take_out(design.exhibit)
    elif verb == "withdraw" and design.current:
        workshop.withdraw(design, player)
    elif verb == "reinstate" and not design.current:
        workshop.reinstate(design, player)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, column: str, slug: str) -> HttpResponse:
    design = _design(column, slug)
    if design.current is None:
        return redirect(design)
    if not design.by_player:
        raise Http404
    form = NoteForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "frontend/workshop/report.html", {"design": design, "form": form})
    gallery.report(design.exhibit, player_or_new_guest(request), form.cleaned_data["note"])
    messages.success(request, _("Thank you. A moderator will look at it."))
    return redirect(design)
