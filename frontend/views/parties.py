"""A party's pages: a guest's, the big screen, and the host's controls."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Final
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend import table_context
from frontend.form_actions import REFUSED_NAME, perform_and_redirect
from frontend.forms.lobbies import NewLobbyForm, PartySettingsForm, valid
from frontend.guests import player_or_new_guest
from frontend.links import address_for_friends, is_local, qr_code
from frontend.middleware.fetches import is_fetch
from frontend.views.lobbies import gone_page
from games.accounts import limits, spreadsheets
from games.matches.access import current_player
from lobbies.live import presence
from lobbies.models import Asker, Member, Party
from lobbies.parties import claims, export, hosting, members, moderating, seating, standings
from lobbies.tables import access
from lobbies.tables.people import present_members

PLACES_SHOWN: Final = 10


def asker_of(request: HttpRequest, party: Party) -> Asker:
    """The party's remote key, if this browser has been given it, or else its player."""
    has_remote = request.session.get("remote") == party.remote_key
    return party.remote_key if has_remote else current_player(request)


def steers(request: HttpRequest, party: Party) -> bool:
    return party.is_hosted_by(asker_of(request, party))


def for_the_host(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the party in place of its code."""

    @require_safe
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **more: str) -> HttpResponse:
        party = Party.objects.with_code(code).first()
        if party is None:
            return gone_page(request, code, is_party=True)
        if not steers(request, party):
            raise PermissionDenied
        return view(request, party, **more)

    return guarded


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
    member = party.members.filter(player=player).first() if player else None
    if member and member.left_at is None:
        context = _as_a_member(member)
    elif steers(request, party):
        return redirect("party-controls", code)
    else:
        context = {
            "former": member,
            "shut_out": access.why_not_join(party, player),
            "claimed": party.members.filter(claimant=player).first() if player else None,
            "claimable": claims.claimable(party, player, request.session.get(REFUSED_NAME, "")),
        }
    return render(request, "frontend/parties/guest.html", context | {"party": party})


def _as_a_member(member: Member) -> dict[str, Any]:
    party, match = member.party, members.match_of(member.party, member.player)
    is_on = party.running.exists()
    return {
        "member": member,
        "match": match if access.plays_in(match, member.player) else None,
        "my_place": table_context.my_place(member, party.round),
        "is_on": is_on,
        "has_bot_seat": is_on and not match and members.open_to_latecomers(party).exists(),
    }


def _standing(party: Party) -> dict[str, Any]:
    table = standings.Standings(party)
    scored = party.tables.filter(is_practice=False).order_by().values("round").distinct()
    return {
        "party": party,
        "latest": table.latest(),
        "is_on": table.is_on,
        "round_number": scored.count(),
        "overall": [] if table.is_on else table.overall(),
        "claims": list(party.members.exclude(claimant=None)),
    }


@for_the_host
def screen(request: HttpRequest, party: Party) -> HttpResponse:
    address = address_for_friends(request)
    context = _standing(party)
    context |= {
        "arrivals": list(party.members.current().filter(is_hidden=False).reverse()),
        "people": 0 if context["is_on"] else len(present_members(party)),
        "address": urlsplit(address).netloc,
        "is_local": is_local(urlsplit(address).netloc),
        "qr": None if is_fetch(request) else qr_code(address + party.get_absolute_url()),
    }
    if context["is_on"]:  # rows that changed places all the time could not be read
        context["by_seat"] = sorted(
            context["latest"].rows, key=lambda row: (row.table or 0, row.names)
        )
    elif context["latest"]:
        context["top_of_round"] = standings.top(context["latest"].rows, PLACES_SHOWN)
        context["top_overall"] = standings.top(context["overall"], PLACES_SHOWN)
        context["podium"] = standings.top(context["overall"], 3)
    return render(request, "frontend/parties/screen.html", context)


@for_the_host
def controls(request: HttpRequest, party: Party) -> HttpResponse:
    tables, address = seating.plan(party), address_for_friends(request)
    remote = address + reverse("party-remote", args=[party.code, party.remote_key])
    seated = {member.pk for table in tables.values() for member in table}
    others, removed = party.members.exclude(pk__in=seated), set(access.removed_from(party))
    context = _standing(party) | {
        "tables": tables,
        "next_table": max(tables, default=0) + 1,
        "people": len(seated),
        "gone": [member for member in others if member.player_id not in removed],
        "removed": [member for member in others if member.player_id in removed],
        "chat": moderating.recent_chat(party),
        "settings_form": PartySettingsForm(party),
        "link": address + party.get_absolute_url(),
        "remote": remote,
        "remote_qr": None if is_fetch(request) else qr_code(remote),
    }
    context["connected"] = presence.connected([each.player_id for each in context["claims"]])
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


@for_the_host
def download(request: HttpRequest, party: Party, kind: str = "csv") -> HttpResponse:
    return spreadsheets.download(export.as_table(party), f"party-{party.code}", kind)
