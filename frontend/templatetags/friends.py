"""Buttons for following, blocking and inviting, for any page."""

from typing import Any, Final

from django import template

from games.matches.access import current_player
from games.models import Player
from games.models.relationship import Block, Follow
from lobbies.models import Lobby
from lobbies.social.friends import friends_of

register = template.Library()

OFFERED_IN_A_LOBBY: Final = 20  # its page is fetched again at each change


@register.inclusion_tag("frontend/social/_buttons.html", takes_context=True)
def social_buttons(context: template.RequestContext, other: Player) -> dict[str, Any]:
    me = current_player(context.request)
    if me is None or me == other:
        return {}
    return {
        "request": context.request,
        "other": other,
        "is_followed": Follow.objects.filter(player=me, other=other).exists(),
        "is_blocked": Block.objects.filter(player=me, other=other).exists(),
    }


@register.inclusion_tag("frontend/social/_invite.html", takes_context=True)
def invite_friends(context: template.RequestContext, lobby: Lobby) -> dict[str, Any]:
    """A live region of the lobby's page. It is empty for somebody with no seat."""
    me, seated = current_player(context.request), {seat.player_id for seat in lobby.seats.all()}
    friends = friends_of(me, lobby) if me and me.pk in seated else []
    absent = [friend for friend in friends if friend.player.pk not in seated]
    offered, others = absent[:OFFERED_IN_A_LOBBY], absent[OFFERED_IN_A_LOBBY:]
    return {"request": context.request, "lobby": lobby, "friends": offered, "others": others}
