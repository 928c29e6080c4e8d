"""The gallery, a player's own designs, and what follows a trial."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from frontend.designs.pictures import card_picture
from frontend.designs.workshop import WORKSHOPS, WorkshopPlace
from games.designs import gallery, makers
from games.designs.formats.text import MAX_TITLE_LENGTH, RefusedError, tidy_name
from games.designs.workshop import ConflictError
from games.matches.access import current_player
from games.matches.endings import shows_results
from games.models import Trial


class GalleryForm(forms.Form):
    order = forms.ChoiceField(choices=[(each, each) for each in gallery.ORDERS], required=False)
    page = forms.IntegerField(min_value=1, max_value=gallery.MOST_PAGES, required=False)
    q = forms.CharField(max_length=MAX_TITLE_LENGTH, required=False)


@require_safe
@shows_results
def gallery_page(request: HttpRequest) -> HttpResponse:
    form = GalleryForm(request.GET)
    if not form.is_valid():
        raise Http404
    asked = form.cleaned_data
    order, number = asked["order"] or "new", asked["page"] or 1
    exhibits, has_more = gallery.page(order, number, asked["q"])
    context = {
        "cards": [_card(each.design, is_draft=False) for each in exhibits],
        "orders": {"new": _("Newest"), "popular": _("Popular"), "liked": _("Most liked")},
        "order": order,
        "search": asked["q"],
        "previous_page": number - 1,
        "next_page": has_more and number + 1,
    }
    return render(request, "frontend/workshop/gallery.html", context)


@require_safe
@never_cache
@shows_results
def mine(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    designs = makers.designs_of(player) if player else []
    page = Paginator(designs, gallery.PER_PAGE).get_page(request.GET.get("page"))
    cards = [_card(design, is_draft=design.current is None) for design in page]
    return render(request, "frontend/workshop/mine.html", {"cards": cards, "page": page})


def _card(design: Any, *, is_draft: bool) -> dict[str, Any]:
    workshop = WORKSHOPS[design.column]
    drawing = workshop.working_copy(design) if is_draft else workshop.published(design)
    return {"design": design, "picture": card_picture(workshop, drawing)}


@require_POST
def after_trial(request: HttpRequest, match_id: str) -> HttpResponse:
    """Publishes the drawing that was played, or plays it again."""
    player = current_player(request)
    trial = get_object_or_404(Trial.objects.exclude(maker=None), match=match_id, maker=player)
    design: Any = trial.design
    if player is None or design is None:
        raise Http404
    place = WorkshopPlace(design.column, request)
    workshop, editor = place.workshop, place.url("change", design.pk)
    try:
        if not trial.drawing:
            raise ConflictError(design)
        drawing = workshop.read_draft(trial.drawing)
        if request.POST.get("do") == "again":
            assert trial.match
            return redirect(workshop.start_trial(design, drawing, player, trial.match.level))
        title = tidy_name(request.POST.get("title", ""))[:MAX_TITLE_LENGTH] or drawing.title
        drawing = replace(drawing, title=title)
        design = workshop.save(design, drawing, trial.revision, player, publish=not player.is_guest)
    except ConflictError:
        messages.error(request, _("You have changed it since. Here is your newest drawing."))
        return redirect(editor)
    except RefusedError as error:
        messages.error(request, str(error))
        return redirect("match", match_id)
    Trial.objects.filter(pk=trial.pk).update(
        revision=design.revision, drawing=workshop.as_json(drawing)
    )
    if player.is_guest:
        return redirect(reverse("signup", query={"next": reverse("match", args=[match_id])}))
    messages.success(request, _("Published! Share it, and your friends' times will show up here."))
    return redirect(design)
