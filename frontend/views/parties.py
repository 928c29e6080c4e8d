"""A party's pages: a guest's, the big screen, and the host's controls and results."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any, Final
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from frontend import party_screen, table_context
from frontend.form_actions import REFUSED_NAME, perform_and_redirect
from frontend.forms.lobbies import NewPartyForm, PartySettingsForm, valid
from frontend.guests import player_or_new_guest
from frontend.links import address_for_friends, is_local, qr_code
from frontend.views.lobbies import gone_page
from games.accounts import limits, spreadsheets
from games.matches.access import current_player
from lobbies.live import presence
from lobbies.models import Asker, Member, Party
from lobbies.parties import claims, export, hosting, members, moderating, seating, standings
from lobbies.tables import access
from lobbies.tables.people import present_members

ANOTHER_DAY_AFTER: Final = timedelta(hours=8)  # since the last round: the host is offered one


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
        chosen = valid(NewPartyForm(request.POST)).cleaned_data
        party = hosting.create(player_or_new_guest(request), chosen)
        return reverse("party-screen", args=[party.code])

    if request.method == "POST":
        return perform_and_redirect(request, create, "parties")
    player = current_player(request)
    mine = Party.objects.hosted_by(player).order_by("-changed_at") if player else ()
    return render(request, "frontend/parties/new.html", {"mine": mine, "form": NewPartyForm()})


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
        "my_place": table_context.my_place(member, party.today.last()),
        "is_on": is_on,
        "has_bot_seat": is_on and not match and members.open_to_latecomers(party).exists(),
    }


def _steering(party: Party, table: standings.Standings) -> dict[str, Any]:
    """What the screen and the controls both need."""
    latest, today = table.latest(), table.days.get(party.day)
    is_scored_now = bool(latest and table.is_on and not latest.is_practice)
    ended_at = latest.ended_at if latest else None
    return {
        "party": party,
        "latest": latest,
        "is_on": table.is_on,
        "round_number": len(today.rounds if today else ()) + is_scored_now,
        "has_season": bool(table.days.keys() - {party.day}),
        "is_another_day": ended_at and ended_at < timezone.now() - ANOTHER_DAY_AFTER,
        "claims": list(party.members.exclude(claimant=None)),
    }


@for_the_host
def screen(request: HttpRequest, party: Party) -> HttpResponse:
    address, table = address_for_friends(request), standings.Standings(party)
    present = [] if table.is_on else present_members(party)
    context = _steering(party, table)
    context |= party_screen.scene(party, table, context["latest"])
    context |= {
        "arrivals": [member for member in present if not member.is_hidden],
        "people": len(present),
        "settings_form": None if table.is_on else PartySettingsForm(party),
        "address": urlsplit(address).netloc,
        "is_local": is_local(urlsplit(address).netloc),
        "qr": qr_code(request, address + party.get_absolute_url()),
    }
    return render(request, "frontend/parties/screen.html", context)


@for_the_host
def controls(request: HttpRequest, party: Party) -> HttpResponse:
    tables, address = seating.plan(party), address_for_friends(request)
    remote = address + reverse("party-remote", args=[party.code, party.remote_key])
    seated = {member.pk for table in tables.values() for member in table}
    others, removed = party.members.exclude(pk__in=seated), set(access.removed_from(party))
    context = _steering(party, standings.Standings(party)) | {
        "tables": tables,
        "next_table": max(tables, default=0) + 1,
        "people": len(seated),
        "gone": [member for member in others if member.player_id not in removed],
        "removed": [member for member in others if member.player_id in removed],
        "chat": moderating.recent_chat(party),
        "settings_form": PartySettingsForm(party),
        "link": address + party.get_absolute_url(),
        "cohosts": party.cohosts.order_by("username"),
    }
    if access.owns(party, asker_of(request, party)):
        context |= {"is_owner": True, "remote": remote}
        context["remote_qr"] = qr_code(request, remote)
    asked = context["claims"]
    context["connected"] = presence.connected([each.player_id for each in asked])
    context["plain_claims"] = [m for m in asked if m.player_id not in context["connected"]]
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


def _season_asked(request: HttpRequest, party: Party) -> int:
    seasons = {str(number): number for number in range(1, party.season + 1)}
    if (asked := request.GET.get("season", str(party.season))) not in seasons:
        raise Http404
    return seasons[asked]


@for_the_host
def results(request: HttpRequest, party: Party) -> HttpResponse:
    table = standings.Standings(party, _season_asked(request, party))
    days = [(day, table.overall(day.number)) for day in table.days.values()]
    points = [{person: row.points for row in rows for person in row.people} for _day, rows in days]
    context = {
        "party": party,
        "season": table.season,
        "seasons": range(1, party.season + 1),
        "podiums": [(day, standings.top(rows, 3)) for day, rows in days],
        "lines": [
            (row, name, person in row.programs, [of_day.get(person) for of_day in points])
            for row in table.of_season()
            for person, name in row.people.items()
        ],
    }
    return render(request, "frontend/parties/results.html", context)


@for_the_host
def download(request: HttpRequest, party: Party, kind: str = "csv") -> HttpResponse:
    rows = export.as_table(party, _season_asked(request, party))
    return spreadsheets.download(rows, f"party-{party.code}", kind)
