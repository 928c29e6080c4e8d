"""Coming and going in the middle of a match. Leaving it means leaving its table too."""

from contextlib import suppress
from typing import Any

from games.matches import log
from games.matches.fold import Fold
from games.models import Match, Player
from games.rules.commands import Command, Leave, TakeSeat
from games.rules.engine import EVERYBODY_HERE, Event
from games.rules.magic_maze.hands import worth
from lobbies import seating
from lobbies.errors import LobbyError
from lobbies.models import Departure, Lobby, QuickMatch


def impose(match: Match, seat: int, command: Command) -> bool:
    """Makes a seat's command from outside its room. It must be one that holds only once."""
    accepted = False

    def next_event(fold: Fold) -> Event[Any] | None:
        nonlocal accepted
        now, due = fold.now(), fold.engine.due(fold.state)
        if due is not None and due <= now:
            return fold.engine.tick(fold.state, now, EVERYBODY_HERE)
        result = fold.engine.decide(fold.state, seat, command, now)
        accepted |= isinstance(result, Event)
        return result if isinstance(result, Event) else None

    log.advance(match, next_event)
    return accepted


def take_over(match: Match, player: Player) -> bool:
    """Gives them the best of the bots' seats, if the rules still allow it. Needs a transaction."""
    hands = getattr(log.load(match).state, "hands", None)
    free = match.seats.filter(is_bot=True)
    seat = max(free, key=lambda each: worth(hands[each.index]) if hands else 0, default=None)
    if seat is None or not impose(match, seat.index, TakeSeat()):
        return False
    match.seats.filter(pk=seat.pk).update(player=player, is_bot=False)
    return True


def leave(match: Match, player: Player) -> None:
    """For a player who has not said so on the match's socket."""
    if seat := match.seats.filter(player=player).first():
        was_playing = not match.is_over and impose(match, seat.index, Leave())
        note(match.id, player, was_playing)


def note(match_id: str, player: Player, was_playing: bool) -> None:
    """Follows the command `Leave`. A player who is alone in a lobby keeps it, to play again."""
    strangers = QuickMatch.objects.filter(match=match_id)
    is_walkout = was_playing and any(len(people_of(each.match)) > 1 for each in strangers)
    Departure.objects.get_or_create(
        match_id=match_id, player=player, defaults={"is_walkout": is_walkout}
    )
    lobby = Lobby.objects.filter(match=match_id, seats__player=player).first()
    if lobby and lobby.seats.exclude(player=None).count() > 1:
        with suppress(LobbyError), seating.locked(lobby) as current:  # it may have closed
            seating.unseat(current, player)


def people_of(match: Match) -> list[Player]:
    """Those who have not left."""
    seats = match.seats.exclude(player__in=match.departures.values("player"))
    return [seat.player for seat in seats.select_related("player") if seat.player]
