"""Coming and going in the middle of a match."""

from django.db import transaction
from django.utils import timezone

from games.matches import log
from games.models import Match, Player, Seat
from games.rules.commands import Leave, TakeSeat
from lobbies.models import Departure, QuickMatch
from lobbies.tables.people import still_in


def take_over(match: Match, player: Player, *, by_token: bool = False) -> Seat | None:
    """Gives them the best of the bots' seats, if the rules still allow it. Needs a transaction."""
    fold, free = log.load(match), match.seats.filter(is_bot=True)
    worth = {each.index: fold.engine.seat_worth(fold.state, each.index) for each in free}
    for seat in sorted(free, key=lambda each: worth[each.index], reverse=True):
        if log.append_command(match, seat.index, TakeSeat()):
            match.seats.filter(pk=seat.pk).update(player=player, is_bot=False, by_token=by_token)
            return seat
    return None


@transaction.atomic
def withdraw(match: Match, player: Player) -> None:
    """For somebody who never came. If a bot plays for them, the seat was never theirs."""
    leave(match, player)
    taken_by_bots = match.seats.filter(player=player, index__in=log.load(match).state.bots)
    taken_by_bots.update(player=None, is_bot=True, by_token=False)


def leave(match: Match, player: Player) -> None:
    """For a player who has not said so on the match's socket."""
    if seat := match.seats.filter(player=player).first():
        was_playing = not match.is_over and log.append_command(match, seat.index, Leave())
        note_departure(match.id, player, was_playing)


def note_departure(match_id: str, player: Player, was_playing: bool) -> None:
    """Follows the command `Leave`. Until a match begins, leaving it is free."""
    strangers = QuickMatch.objects.filter(match=match_id, match__starts_at__lte=timezone.now())
    is_walkout = was_playing and any(len(still_in(each.match)) > 1 for each in strangers)
    Departure.objects.get_or_create(
        match_id=match_id, player=player, defaults={"is_walkout": is_walkout}
    )
