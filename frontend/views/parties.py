"""A party's pages: a guest's, the big screen, and the host's controls."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend import table_context
from frontend.form_actions import perform_and_redirect
from frontend.forms.lobbies import NewLobbyForm, PartySettingsForm, valid
from frontend.guests import player_or_new_guest
from frontend.links import address_for_friends, is_local, qr_code
from frontend.middleware.fetches import is_fetch
from frontend.views.lobbies import gone_page
from games.accounts import limits, spreadsheets
from games.matches.access import current_player
from lobbies.models import Asker, Party
from lobbies.parties import export, hosting, members, seating, standings


def asker_of(request: HttpRequest, party: Party) -> Asker:
    """The party's remote key, if this browser has been given it, or else its player."""
    has_remote = request.session.get("remote") == party.remote_key
    return party.remote_key if has_remote else current_player(request)


def steers(request: HttpRequest, party: Party) -> bool:
    return party.is_hosted_by(asker_of(request, party))


def _steered(request: HttpRequest, code: str) -> Party:
    party = get_object_or_404(Party.objects.with_code(code))
    if not steers(request, party):
        raise PermissionDenied
    return party


@require_http_methods(["GET", "HEAD", "POST"])
def new_party(request: HttpRequest) -> HttpResponse:
    def create() -> str:
        chosen = valid(NewLobbyForm(request.POST)).cleaned_data
        party = hosting.create(player_or_new_guest(request), chosen)
        return reverse("party-screen", args=[party.code])

    if request.method == "POST":
        return perform_and_redirect(request, create, "parties")
    player = current_player(request)
    mine = Party.objects.filter(host=player) if player else ()
    return render(request, "frontend/parties/new.html", {"mine": mine})


@require_safe
@never_cache
def party_page(request: HttpRequest, code: str) -> HttpResponse:
    party = Party.objects.with_code(code).first()
    if party is None:
        return gone_page(request, code, is_party=True)
    if code != party.code:
        return redirect(party)
    player = current_player(request)
    member = party.members.current().filter(player=player).first() if player else None
    if member is None and steers(request, party):
        return redirect("party-controls", code)
    match = members.match_of(party, player) if member else None
    is_on = member is not None and party.running.exists()
    context = {
        "party": party,
        "member": member,
        "match": match if match and not match.departures.filter(player=player).exists() else None,
        "my_place": table_context.my_place(party, member.player) if member else None,
        "is_on": is_on,
        "has_bot_seat": is_on and not match and party.running.filter(seats__is_bot=True).exists(),
    }
    return render(request, "frontend/parties/guest.html", context)


def _standing(party: Party) -> dict[str, Any]:
    results = standings.of_all_rounds(party)
    latest = results[-1] if results else None
    is_on = latest is not None and not latest.is_over
    return {
        "party": party,
        "latest": latest,
        "is_on": is_on,
        "round_number": sum(not each.is_practice for each in results),
        "overall": [] if is_on else standings.overall(results),
    }


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    party = _steered(request, code)
    address = address_for_friends(request)
    context = _standing(party) | {
        "names": list(party.members.current().reverse().values_list("name", flat=True)),
        "address": urlsplit(address).netloc,
        "is_local": is_local(urlsplit(address).netloc),
        "qr": None if is_fetch(request) else qr_code(address + party.get_absolute_url()),
    }
    if context["is_on"]:  # rows that changed places all the time could not be read
        context["by_seat"] = sorted(
            context["latest"].rows, key=lambda row: (row.table or 0, row.names)
        )
    return render(request, "frontend/parties/screen.html", context)


@require_safe
@never_cache
def controls(request: HttpRequest, code: str) -> HttpResponse:
    party = _steered(request, code)
    tables, address = seating.plan(party), address_for_friends(request)
    remote = address + reverse("party-remote", args=[party.code, party.remote_key])
    seated = {member.pk for people in tables.values() for member in people}
    context = _standing(party) | {
        "tables": tables,
        "next_table": max(tables, default=0) + 1,
        "people": len(seated),
        "gone": [member for member in party.members.current() if member.pk not in seated],
        "settings_form": PartySettingsForm(party),
        "link": address + party.get_absolute_url(),
        "remote": remote,
        "remote_qr": None if is_fetch(request) else qr_code(remote),
    }
    return render(request, "frontend/parties/controls.html", context)


@require_safe
def remote(request: HttpRequest, code: str, key: str) -> HttpResponse:
    party = get_object_or_404(Party.objects.with_code(code))
    if not constant_time_compare(key, party.remote_key):
        raise Http404
    if not request.session.session_key:  # a new session is stored, as a new guest's is
        limits.spend("signups", limits.address_of(request))
    request.session["remote"] = key
    return redirect("party-controls", party.code)


@require_safe
@never_cache
def download(request: HttpRequest, code: str, kind: str = "csv") -> HttpResponse:
    party = _steered(request, code)
    return spreadsheets.download(export.as_table(party), f"party-{party.code}", kind)
