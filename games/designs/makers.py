"""What a player who makes designs may do, and what becomes of them when the account changes."""

import hashlib
import json
from operator import attrgetter
from typing import Any, Final

import msgspec
from django.conf import settings
from django.db.models import F, Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.accounts import limits
from games.accounts.rude_words import is_rude
from games.designs.formats.text import RefusedError
from games.models import DesignReport, Exhibit, Match, MazeLayout, Player, TileSet, Trial
from games.rules.engine import Status

MODELS: Final = (MazeLayout, TileSet)
DESIGNS_OF_A_GUEST: Final = 3
MOST_VERSIONS: Final = 50
REVISIONS_KEPT: Final = 30


class MakerError(RefusedError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def fingerprint(drawing: Any) -> str:
    """The same for drawings that differ only in their title."""
    return hashlib.sha256(msgspec.json.encode(replace(drawing, title="-"))).hexdigest()


def designs_of(player: Player, *prefetched: str) -> list[MazeLayout | TileSet]:
    """The last changed first."""
    designs: list[MazeLayout | TileSet] = []
    for model in MODELS:
        own = model.objects.filter(owner=player).select_related("current", "exhibit")
        designs += own.prefetch_related(*prefetched)
    return sorted(designs, key=lambda design: design.edited_at, reverse=True)


def check_room(maker: Player) -> None:
    """Needs a transaction, so that two requests cannot both take the last place."""
    Player.objects.select_for_update(no_key=True).get(pk=maker.pk)
    held = sum(model.objects.filter(owner=maker).count() for model in MODELS)
    if maker.is_guest and held >= DESIGNS_OF_A_GUEST:
        raise MakerError("too_many", _("Sign up to make more. You keep what you have drawn."))
    if held >= settings.LIMITS["designs"]:
        cause = _("Your workshop is full. Delete a draft, or change one that you have.")
        raise MakerError("too_many", cause)


def check_save(design: MazeLayout | TileSet, drawing: Any, *, publish: bool) -> None:
    """For a change by the design's own maker."""
    maker = design.owner
    assert maker
    if publish:
        _check_publish(design, drawing, maker)
    limits.spend("design_saves", maker.pk)


def _check_publish(design: MazeLayout | TileSet, drawing: Any, maker: Player) -> None:
    check_not_barred(design)
    if not has_won(maker, drawing):
        cause = _("Beat it first! Play this very drawing and win. Then you can publish it.")
        raise MakerError("not_cleared", cause)
    if maker.is_guest:
        raise MakerError("account_needed", _("Sign up to publish. You keep what you have drawn."))
    is_visible = any(each.isprintable() for each in drawing.title.replace(" ", ""))
    if is_rude(drawing.title) or not is_visible:
        raise MakerError("rude_title", _("Please choose a friendlier title."))
    if design.versions.count() >= MOST_VERSIONS:
        raise MakerError("too_many", _("This has too many versions. Remix it, and publish that."))


def check_not_barred(design: MazeLayout | TileSet) -> None:
    if design.is_barred:
        cause = _("A moderator withdrew this, so it cannot be published again.")
        raise MakerError("withdrawn", cause)


def has_won(maker: Player, drawing: Any) -> bool:
    trials = maker.trials.filter(fingerprint=fingerprint(drawing))
    return trials.filter(Q(match=None) | Q(match__status=Status.WON)).exists()


def may_watch(match: Match, player: Player | None) -> bool:
    """A trial would show its maker's draft."""
    if not match.is_draft or (player and player.is_staff):
        return True
    trial: Trial | None = getattr(match, "trial", None)
    return trial is None or (player is not None and trial.maker_id == player.pk)


def exported(player: Player) -> dict[str, Any]:
    """For the download of a player's data."""
    own = designs_of(player, "versions", "source")
    designs = [
        {
            "kind": design.column,
            "slug": design.slug,
            "title": design.title,
            "remix_of": design.source and design.source.slug,
            "is_published": design.current is not None,
            "draft": json.loads(design.draft or "null"),
            "versions": [
                json.loads(each.content)
                for each in sorted(design.versions.all(), key=attrgetter("number"))
            ],
        }
        for design in own
    ]
    liked = Exhibit.objects.filter(pk__in=player.likes.values("exhibit")).with_designs()
    reports = DesignReport.objects.filter(reporter=player)
    return {
        "designs": designs,
        "liked_designs": [each.design.slug for each in liked],
        "design_reports": [
            {"design": each.exhibit.design.slug, "note": each.note} for each in reports
        ],
    }


def inherit(guest: Player, account: Player) -> None:
    for model in MODELS:
        model.objects.filter(owner=guest).update(owner=account, edited_by=account)
    guest.trials.update(maker=account)


@receiver(pre_delete, sender=Player)
def forget_maker(instance: Player, **_signal: Any) -> None:
    """What was published stays, with no name. Drafts go, and so do revisions, which hold it."""
    for model in MODELS:
        for design in model.objects.filter(owner=instance):
            design.trials.update(drawing="")
            if design.versions.exists():
                design.revisions.all().delete()
                model.objects.filter(pk=design.pk).update(draft="")
            else:
                design.delete()
    if not instance.is_guest:
        Exhibit.objects.filter(pk__in=instance.likes.values("exhibit")).update(likes=F("likes") - 1)
