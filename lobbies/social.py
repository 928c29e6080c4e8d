"""Finding people again, inviting them and reporting them: what of that needs lobbies and chat."""

from contextlib import suppress
from datetime import timedelta
from typing import Final, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.accounts import limits, notices, social
from games.models import Match, Player, Seat
from games.models.notice import Notice
from games.models.social import Report, ReportedLine
from lobbies import places
from lobbies.errors import NotAllowedError
from lobbies.models import ChatLine, Lobby, Mute, Presence, Round

ONLINE_FOR: Final = timedelta(minutes=2)  # two of a quiet page's looks for notices
INVITATION_LASTS: Final = timedelta(minutes=15)
MOST_INVITATIONS_HELD: Final = 5
LINES_ATTACHED: Final = 500
MATCHES_RECALLED: Final = 50
PEOPLE_RECALLED: Final = 12


class Friend(NamedTuple):
    player: Player
    is_online: bool
    is_invited: bool = False


def friends_of(player: Player, lobby: Lobby | None = None) -> list[Friend]:
    """Those whom they follow, the online ones first."""
    followed = social.followed_ids(player)
    if not followed:
        return []
    since, hidden_from = timezone.now() - ONLINE_FOR, social.blocker_ids(player.pk)
    connected = set(
        Presence.objects.filter(player__in=followed).current().values_list("player", flat=True)
    )
    invited = set(_invitations(player, lobby).values_list("player", flat=True)) if lobby else set()

    def is_online(other: Player) -> bool:
        is_here = other.pk in connected or (other.seen_at is not None and other.seen_at > since)
        return is_here and not other.hides_presence and other.pk not in hidden_from

    others = Player.objects.filter(pk__in=followed, is_active=True)
    friends = [Friend(other, is_online(other), other.pk in invited) for other in others]
    return sorted(friends, key=lambda each: (not each.is_online, each.player.name.casefold()))


def recently_met(player: Player) -> list[Player]:
    """People from their latest matches whom they neither follow nor block."""
    latest = player.seats.order_by("-pk").values_list("match", flat=True)[:MATCHES_RECALLED]
    known = {player.pk} | social.followed_ids(player) | social.blocked_ids(player.pk)
    seats = Seat.objects.filter(match__in=list(latest), player__is_active=True)
    met = seats.exclude(player__in=known).select_related("player").order_by("-pk")
    return list(dict.fromkeys(seat.player for seat in met if seat.player))[:PEOPLE_RECALLED]


def invite(lobby: Lobby, sender: Player, other: Player) -> None:
    if not lobby.seats.filter(player=sender).exists():
        raise NotAllowedError("not_seated", _("Take a seat first."))
    if other.pk not in social.followed_ids(sender):
        raise NotAllowedError("not_followed", _("Follow them first."))
    if _invitations(sender, lobby).filter(player=other).exists():
        return
    limits.spend("invitations", sender.pk)
    held = notices.current(other.pk).exclude(sender=None).count()
    is_welcome = other.pk not in social.cut_off_from(sender.pk) and held < MOST_INVITATIONS_HELD
    notices.tell(
        other,
        gettext_noop("%(name)s invites you to play %(game)s."),
        lobby.get_absolute_url(),
        # An unwelcome one is never shown. It is stored, so that the sender cannot tell.
        lasts=INVITATION_LASTS if is_welcome else timedelta(0),
        sender=sender,
        name=sender.name,
        game=lobby.kind.label,
    )


def _invitations(sender: Player, lobby: Lobby) -> QuerySet[Notice]:
    since = timezone.now() - INVITATION_LASTS
    return Notice.objects.filter(sender=sender, link=lobby.get_absolute_url(), told_at__gt=since)


def people_at(match: Match, viewer: Player) -> list[Player]:
    """The others who played in a match, or wrote where the viewer could read it."""
    seated = match.seats.values("player")
    wrote = _chat(match, viewer).values("author")
    ids = {row["player"] for row in seated} | {row["author"] for row in wrote}
    people = Player.objects.filter(pk__in=ids - {viewer.pk, None})
    return sorted(people, key=lambda person: person.name.casefold())


def _chat(match: Match, viewer: Player) -> QuerySet[ChatLine]:
    where = Q(place=places.match(match.id))
    played_in = Round.objects.filter(match=match, match__seats__player=viewer).first()
    if played_in:
        where |= Q(place=places.lobby(played_in.lobby_id))
    return ChatLine.objects.filter(where)


@transaction.atomic
def report(match: Match, reporter: Player, accused: Player, reason: str, note: str) -> None:
    """Of one of `people_at` the match. Reporting them again brings the report up to date."""
    made, is_new = Report.objects.select_for_update().get_or_create(
        reporter=reporter, accused=accused, match=match, defaults={"reason": reason, "note": note}
    )
    if not is_new and (made.reason, made.note) == (reason, note):
        return
    limits.spend("reports", reporter.pk)
    made.reason, made.note, made.status = reason, note, Report.Status.OPEN
    made.save()
    attached = set(made.lines.values_list("author", "written_at"))
    ReportedLine.objects.bulk_create(
        ReportedLine(
            report=made, author_id=line.author_id, text=line.text, written_at=line.written_at
        )
        for line in _chat(match, reporter).order_by("-pk")[:LINES_ATTACHED]
        if (line.author_id, line.written_at) not in attached
    )


def move_chat(guest: Player, account: Player) -> None:
    """For a guest who logs in: what they wrote can still be reported, and mutes still hold."""
    with suppress(IntegrityError), transaction.atomic():  # both sent one line under one id
        ChatLine.objects.filter(author=guest).update(author=account)
    pairs = Mute.objects.filter(Q(listener=guest) | Q(speaker=guest))
    for pair in pairs.values_list("listener", "speaker"):
        listener, speaker = (account.pk if end == guest.pk else end for end in pair)
        if listener != speaker:
            Mute.objects.get_or_create(listener_id=listener, speaker_id=speaker)
