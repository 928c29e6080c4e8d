"""Which designs everybody is shown, and how they are found. No page reads more than it shows."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from typing import Any, Final

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_noop

from games.accounts import limits, notices
from games.models import DesignReport, Exhibit, MazeLayout, Player, SearchTerm, TileSet
from games.models.gallery import TERM_LENGTH, ExhibitQuerySet

ORDERS: Final = {"new": "-listed_at", "popular": "-plays", "liked": "-likes"}
PER_PAGE: Final = 24
MOST_PAGES: Final = 40
MOST_WORDS: Final = 4
MOST_FOUND: Final = 500
# Chinese and Japanese have no spaces, so each of their signs counts as a word.
_WORD: Final = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


def page(order: str, number: int, search: str = "") -> tuple[list[Exhibit], bool]:
    """Its designs, and whether another page follows."""
    found = _matching(search) if search else Exhibit.objects.listed()
    ordered = found.order_by(ORDERS[order], "-pk").values_list("pk", flat=True)
    ids = list(ordered[(number - 1) * PER_PAGE :][: PER_PAGE + 1])
    shown = Exhibit.objects.with_designs().in_bulk(ids[:PER_PAGE])
    return [shown[pk] for pk in ids if pk in shown], len(ids) > PER_PAGE and number < MOST_PAGES


def _matching(search: str) -> ExhibitQuerySet:
    """Among the latest that have the longest word, those that have the others."""
    words = sorted(_words(search), key=len, reverse=True)[:MOST_WORDS]
    if not words:
        return Exhibit.objects.none()
    latest = SearchTerm.objects.filter(text=words[0]).order_by("-exhibit_id")[:MOST_FOUND]
    others = (SearchTerm.objects.filter(text=word, exhibit=OuterRef("pk")) for word in words[1:])
    return Exhibit.objects.filter(*map(Exists, others), pk__in=latest.values("exhibit"))


def _words(text: str) -> Iterator[str]:
    """Without case or accents."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return (word[:TERM_LENGTH] for word in _WORD.findall(plain))


@receiver(post_save, sender=MazeLayout)
@receiver(post_save, sender=TileSet)
def follow_design(
    instance: MazeLayout | TileSet, update_fields: Collection[str] | None, **_signal: Any
) -> None:
    if update_fields and {"current", "title"} & {*update_fields}:
        exhibit_of(instance)


def exhibit_of(design: MazeLayout | TileSet) -> Exhibit:
    """Brings it up to date. What a player changes in the gallery goes back to the moderators."""
    of_it: dict[str, Any] = {design.column: design}
    exhibit, _is_new = Exhibit.objects.get_or_create(**of_it)
    design.exhibit = exhibit
    if design.current is None:
        _place(exhibit)
    elif not design.by_player:
        _place(exhibit, is_listed=True)
    else:
        _place(exhibit, is_asked=bool(exhibit.listed_at or exhibit.asked_at))
    return exhibit


def _place(exhibit: Exhibit, *, is_asked: bool = False, is_listed: bool = False) -> None:
    exhibit.asked_at = timezone.now() if is_asked else None
    exhibit.listed_at = (exhibit.listed_at or timezone.now()) if is_listed else None
    exhibit.save(update_fields=["asked_at", "listed_at"])
    exhibit.terms.all().delete()
    if is_listed:
        starts = {word[: end + 1] for word in _words(str(exhibit)) for end in range(len(word))}
        SearchTerm.objects.bulk_create(SearchTerm(exhibit=exhibit, text=each) for each in starts)


def _locked(exhibit: Exhibit) -> Exhibit:
    return Exhibit.objects.select_for_update(no_key=True).get(pk=exhibit.pk)


@transaction.atomic
def ask(exhibit: Exhibit) -> None:
    exhibit = _locked(exhibit)
    if exhibit.design.current and not (exhibit.listed_at or exhibit.asked_at):
        _place(exhibit, is_asked=True)


@transaction.atomic
def agree(exhibit: Exhibit, seen: str) -> bool:
    """`seen` is the `asked_at` that the moderator was shown. A change since then is not agreed."""
    exhibit = _locked(exhibit)
    if exhibit.asked_at is None or exhibit.asked_at.isoformat() != seen:
        return False
    _place(exhibit, is_listed=True)
    tell_maker(exhibit.design, gettext_noop("“%(title)s” is now in the gallery!"))
    return True


@transaction.atomic
def take_out(exhibit: Exhibit) -> None:
    """Its link goes on working."""
    _place(_locked(exhibit))


def tell_maker(design: MazeLayout | TileSet, text: str, **values: Any) -> None:
    if design.owner:
        notices.tell(design.owner, text, design.get_absolute_url(), title=design.title, **values)


def for_moderators() -> ExhibitQuerySet:
    waiting = Exhibit.objects.filter(asked_at__isnull=False).values("pk")
    return Exhibit.objects.filter(
        Q(pk__in=waiting) | Q(pk__in=DesignReport.objects.values("exhibit"))
    )


@transaction.atomic
def set_like(exhibit: Exhibit, player: Player, *, likes: bool) -> None:
    limits.spend("lobby_changes", player.pk)
    if likes:
        change = int(player.likes.get_or_create(exhibit=exhibit)[1])
    else:
        change = -player.likes.filter(exhibit=exhibit).delete()[0]
    Exhibit.objects.filter(pk=exhibit.pk).update(likes=F("likes") + change)


@transaction.atomic
def report(exhibit: Exhibit, reporter: Player, note: str) -> None:
    """A second report adds its note to the first one's."""
    made, is_new = exhibit.reports.get_or_create(reporter=reporter)
    if is_new or note not in made.note:
        limits.spend("reports", reporter.pk)
        made.note = f"{made.note}\n\n{note}".strip()
        made.save(update_fields=["note"])
