"""What the buttons on a party's pages do."""

from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.form_actions import Page, number, perform_and_redirect, pressed_button
from frontend.forms.lobbies import PartySettingsForm, valid
from frontend.guests import player_or_new_guest
from frontend.views.parties import asker_of
from games.matches.access import current_player
from lobbies.models import Asker, Party
from lobbies.models.party import MAX_PEOPLE
from lobbies.parties import claims, hosting, meetings, members, moderating, naming, seating
from lobbies.tables import access


@require_POST
def party_action(request: HttpRequest, code: str) -> HttpResponse:
    party = Party.objects.with_code(code).first()
    if party is None:
        return redirect("party", code)  # which says that it is over
    return perform_and_redirect(request, lambda: _perform(request, party), party)


def _perform(request: HttpRequest, party: Party) -> Page | None:
    wanted, argument = pressed_button(request)
    if wanted == "join":
        return _join(request, party)
    if wanted == "claim":
        _claim(request, party)
        return None
    if wanted == "leave":
        if player := current_player(request):
            members.leave(party, player)
        return "home"
    return _steer(request, party, wanted, argument)


def _steer(request: HttpRequest, party: Party, wanted: str, argument: str) -> Page | None:
    host = asker_of(request, party)
    match wanted:
        case "start" | "practice":
            hosting.start(
                party,
                host,
                after=number(argument),
                practice=wanted == "practice",
                last_changes=partial(_settings_shown, request) if "game" in request.POST else None,
            )
        case "pause" | "resume":
            hosting.pause(party, host, wanted == "pause")
        case "end":
            hosting.end_round(party, host, number(argument))
        case "show":
            hosting.show(party, host, argument.replace("\0", ""))
        case "new_day" | "new_season":
            meetings.open_day(party, host, new_season=wanted == "new_season")
        case "add_cohost":
            meetings.add_cohost(
                party, host, request.POST.get("username", "").strip().replace("\0", "")
            )
        case "remove_cohost":
            meetings.remove_cohost(party, host, number(argument))
            return None if party.is_hosted_by(host) else "parties"
        case "delete":
            hosting.delete(party, host)
            return "parties"
        case _:
            _arrange(request, party, host, wanted, argument)
    return None


def _arrange(request: HttpRequest, party: Party, host: Asker, wanted: str, argument: str) -> None:
    """People and settings."""
    match wanted:
        case "shuffle":
            seating.shuffle(party, host)
        case "edit":
            _edit(request, party, host, number(argument))
        case "remove":
            members.remove(party, host, number(argument))
        case "let_back_in":
            members.let_back_in(party, host, number(argument))
        case "hide" | "unhide":
            moderating.hide(party, host, number(argument), wanted == "hide")
        case "agree" | "refuse":
            claimants = map(number, argument.split(",", MAX_PEOPLE))
            claims.answer(party, host, *claimants, agree=wanted == "agree")
        case _:
            hosting.configure(party, host, valid(PartySettingsForm(party, request.POST)).changes())


def _settings_shown(request: HttpRequest, party: Party) -> dict[str, Any]:
    """Start sends them along, since the last change may not have been saved yet."""
    PartySettingsForm(party, request.POST).check_up_to_date()
    return valid(PartySettingsForm(party, request.POST)).changes()


def _join(request: HttpRequest, party: Party) -> Page | None:
    player = current_player(request)
    is_known = player is not None and party.members.filter(player=player).exists()
    is_asked = not is_known and (player is None or player.is_guest)
    name = request.POST.get("name", "").strip() if is_asked else ""
    access.check_may_join(party, player, name)  # before a guest is made
    if is_asked and not name:
        if not party.generates_names:
            raise ValidationError(_("Type your name first."))
        if player:
            naming.set_guest_name(player, "")
    return members.join(party, player_or_new_guest(request, name))


def _claim(request: HttpRequest, party: Party) -> None:
    player, name = current_player(request), request.POST.get("name", "").strip()
    if name:
        claims.check_claimable(party, player, name)  # before a guest is made
    if name or player:
        claims.ask(party, player_or_new_guest(request), name)


def _edit(request: HttpRequest, party: Party, host: Asker, member_id: int) -> None:
    moderating.rename(party, host, member_id, request.POST.get("name", "").strip())
    if table := request.POST.get("table"):
        seating.move(party, host, member_id, number(table))
