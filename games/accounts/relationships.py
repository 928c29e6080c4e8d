"""Following and blocking. Nobody is told of either."""

from collections.abc import Collection
from datetime import timedelta
from typing import Final

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts import limits
from games.models import Player
from games.models.notice import Notice
from games.models.relationship import Block, Follow
from games.models.report import Report, ReportedLine

MOST_FOLLOWED: Final = 200
MOST_BLOCKED: Final = 500
NOTE_VISITS_EVERY: Final = timedelta(seconds=50)


def follow(player: Player, other: Player) -> None:
    limits.spend("lobby_changes", player.pk)
    if Block.objects.filter(player=player, other=other).exists():
        raise ValidationError(_("Unblock them first."))
    if len(followed_ids(player) - {other.pk}) >= MOST_FOLLOWED:
        text = ngettext(
            "You can follow %(count)d player at most.",
            "You can follow %(count)d players at most.",
            MOST_FOLLOWED,
        )
        raise ValidationError(text % {"count": MOST_FOLLOWED})
    Follow.objects.get_or_create(player=player, other=other)


def unfollow(player: Player, other: Player) -> None:
    Follow.objects.filter(player=player, other=other).delete()


def block(player: Player, other: Player) -> None:
    limits.spend("lobby_changes", player.pk)
    if len(blocked_ids(player.pk) - {other.pk}) >= MOST_BLOCKED:
        raise ValidationError(_("Your list of blocked players is full. Unblock somebody first."))
    with transaction.atomic():
        Block.objects.get_or_create(player=player, other=other)
        unfollow(player, other)
        player.notices.filter(sender=other).delete()


def unblock(player: Player, other: Player) -> None:
    Block.objects.filter(player=player, other=other).delete()


def followed_ids(player: Player) -> set[int]:
    return set(Follow.objects.filter(player=player).values_list("other", flat=True))


def blocked_ids(player_id: int) -> set[int]:
    """Those whom this player has blocked."""
    return set(Block.objects.filter(player=player_id).values_list("other", flat=True))


def blocker_ids(player_id: int) -> set[int]:
    """Those who have blocked this player."""
    return set(Block.objects.filter(other=player_id).values_list("player", flat=True))


def cut_off_from(player_id: int) -> set[int]:
    """Both of those together."""
    blocks = Block.objects.filter(Q(player=player_id) | Q(other=player_id))
    return {end for pair in blocks.values_list("player", "other") for end in pair} - {player_id}


def blocked_pairs(player_ids: Collection[int]) -> set[frozenset[int]]:
    """The pairs among these who must not meet, whichever of the two has blocked the other."""
    among = set(player_ids)
    blocks = Block.objects.filter(player__in=among).values_list("player", "other")
    return {frozenset(pair) for pair in blocks if pair[1] in among}


def note_visit(player: Player) -> None:
    """Counts somebody as online on a page with no socket. It writes only if anybody can see it."""
    now = timezone.now()
    is_due = player.seen_at is None or player.seen_at < now - NOTE_VISITS_EVERY
    if is_due and not player.hides_presence and Follow.objects.filter(other=player).exists():
        Player.objects.filter(pk=player.pk).update(seen_at=now)


@transaction.atomic
def merge(guest: Player, account: Player) -> None:
    """Passes on a guest's ties, both ways: logging in sheds no block and no report."""
    for model in (Follow, Block):
        for tie in model.objects.filter(Q(player=guest) | Q(other=guest)):
            ends = [account.pk if end == guest.pk else end for end in (tie.player_id, tie.other_id)]
            if ends[0] != ends[1]:
                model.objects.get_or_create(player_id=ends[0], other_id=ends[1])
    for side, far_side in (("reporter", "accused"), ("accused", "reporter")):
        for report in Report.objects.filter(**{side: guest}):
            same = {side: account, far_side: getattr(report, far_side), "match": report.match_id}
            if not Report.objects.filter(**same, reason=report.reason).exists():
                Report.objects.filter(pk=report.pk).update(**{side: account})
    ReportedLine.objects.filter(author=guest).update(author=account)
    Notice.objects.filter(player=guest).update(player=account)
