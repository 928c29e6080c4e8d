"""What the buttons on a party's pages do."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from frontend.buttons import Page, answer, number, pressed
from frontend.forms.lobbies import PartySettingsForm, valid
from frontend.guests import player_or_new_guest
from frontend.views.parties import steers
from games.matches.access import current_player
from lobbies.errors import NotAllowedError
from lobbies.models import Party
from lobbies.parties import hosting, members


@require_POST
def party_action(request: HttpRequest, code: str) -> HttpResponse:
    party = Party.objects.with_code(code).first()
    if party is None:
        return redirect("party", code)  # which says that it is over
    return answer(request, lambda: _perform(request, party), party)


def _perform(request: HttpRequest, party: Party) -> Page | None:
    wanted, argument = pressed(request)
    if wanted == "join":
        return _join(request, party)
    if wanted == "leave":
        if player := current_player(request):
            members.leave(party, player)
        return "home"
    if not steers(request, party):
        raise NotAllowedError("not_host", _("Only the host can do that."))
    match wanted:
        case "start" | "practice":
            hosting.start(party, after=number(argument), practice=wanted == "practice")
        case "pause" | "resume":
            hosting.pause(party, wanted == "pause")
        case "end":
            hosting.end_round(party, number(argument))
        case "show":
            hosting.show(party, argument.replace("\0", ""))
        case "shuffle":
            members.shuffle(party)
        case "edit":
            _edit(request, party, number(argument))
        case "remove":
            members.remove(party, number(argument))
        case "delete":
            hosting.delete(party)
            return "parties"
        case _:
            hosting.configure(party, valid(PartySettingsForm(party, request.POST)).changes())
    return None


def _join(request: HttpRequest, party: Party) -> Page | None:
    player = current_player(request)
    is_member = player is not None and party.lobby.seats.filter(player=player).exists()
    is_asked = not (party.generates_names or is_member) and (player is None or player.is_guest)
    name = request.POST.get("name", "").strip() if is_asked else ""
    members.check_door(party, player, name or (player.name if player else ""))
    if is_asked and not name:
        raise ValidationError(_("Type your name first."))
    return members.join(party, player_or_new_guest(request, name))


def _edit(request: HttpRequest, party: Party, seat_id: int) -> None:
    members.rename(party, seat_id, request.POST.get("name", "").strip())
    if table := request.POST.get("table"):
        members.move(party, seat_id, number(table))
