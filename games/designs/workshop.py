"""What is the same for layouts and tile sets. A *drawing* is the content of a draft or version."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain, count
from typing import Any, ClassVar, Final, Generic, TypeVar

import msgspec
from django.db import transaction
from django.db.models import Q
from django.utils.crypto import get_random_string
from django.utils.text import slugify
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.designs import makers
from games.designs.comparing import Panel
from games.designs.formats.layouts import TitledLayout
from games.designs.formats.text import MAX_TITLE_LENGTH, Reading, RefusedError
from games.designs.merging import Parts, Spot, merge
from games.models import LayoutVersion, Match, MazeLayout, Player, Seat, TileSet, TileSetVersion
from games.models.match import ID_ALPHABET
from games.rules.magic_maze import tiles
from games.rules.problems import Problem

Design = TypeVar("Design", MazeLayout, TileSet)
Drawing = TypeVar("Drawing", TitledLayout, tiles.TileSet)

MAX_SLUG_LENGTH: Final = 50
OWN_SLUG_LENGTH: Final = 10
MAX_PROBLEMS_TOLD: Final = 50


class ConflictError(Exception):
    """Somebody else has changed the design since the sender last saw it."""

    def __init__(self, design: MazeLayout | TileSet) -> None:
        self.design = design


def problems_in_words(problems: Sequence[Problem]) -> list[str]:
    return [problem.with_place(_) for problem in problems[:MAX_PROBLEMS_TOLD]]


class UnplayableError(RefusedError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        told = [f"- {line}" for line in problems_in_words(problems)]
        super().__init__("\n".join([_("It cannot be played until this is fixed:"), *told]))


class Workshop(ABC, Generic[Design, Drawing]):
    model: type[Design]
    built_in_slugs: ClassVar[Sequence[str]]
    extension: ClassVar[str]
    column: ClassVar[str]  # of a match or a lobby

    @abstractmethod
    def read_file(self, content: bytes) -> Drawing:
        """Raises `RefusedError` for anything that is not well formed."""

    def interpret(self, content: bytes) -> Reading[Drawing]:
        """Like `read_file`, but what is unclear is told, not refused."""
        return Reading(self.read_file(content))

    @abstractmethod
    def write_file(self, drawing: Drawing) -> str: ...

    @abstractmethod
    def read_draft(self, content: str) -> Drawing:
        """From the JSON that editors send and drafts hold. Raises `RefusedError`."""

    @abstractmethod
    def problems(self, drawing: Drawing, slug: str = "") -> list[Problem]: ...

    @abstractmethod
    def picture(self, drawing: Drawing) -> dict[str, Any]:
        """What the browser needs to draw it."""

    def thumbnail(self, drawing: Drawing) -> dict[str, Any]:
        """As much of the picture as lists and previews draw."""
        return self.picture(drawing)

    @abstractmethod
    def blanks(self) -> dict[str, str]:
        """The ways to begin other than by copying: a key for `begin`, and its label."""

    @abstractmethod
    def begin(self, blank: str) -> Drawing: ...

    @abstractmethod
    def start_solo(self, drawing: Drawing, player: Player, level: int | None) -> Match:
        """The match has no published version attached, and so is not ranked."""

    @abstractmethod
    def drawing_of(self, design: Design, version: Any) -> Drawing: ...

    @abstractmethod
    def parts(self, drawing: Drawing) -> Parts: ...

    @abstractmethod
    def panels(self, one: Drawing, other: Drawing, spots: Sequence[Spot]) -> list[Panel]: ...

    @abstractmethod
    def _assemble(self, parts: Parts, base: Drawing, ours: Drawing, theirs: Drawing) -> Drawing:
        """The drawing that merged parts make."""

    @abstractmethod
    def _publish(self, design: Design, drawing: Drawing) -> None:
        """Makes a version, unless the current one is the same."""

    @abstractmethod
    def _version_like(self, design: Design, drawing: Drawing) -> Any:
        """The first version that plays the same, or None."""

    def _set_apart(self, ours: Drawing, base: Drawing, theirs: Drawing) -> Drawing:
        """Ours, changed so that what each side has added can be merged."""
        return ours

    def _describe(self, design: Design, drawing: Drawing) -> None:
        """Sets the columns that lists show."""
        design.title = drawing.title or design.slug

    def working_copy(self, design: Design) -> Drawing:
        """The draft, or else what was last published."""
        if design.draft:
            return self.read_draft(design.draft)
        latest: LayoutVersion | TileSetVersion = design.current or design.versions.latest("number")
        return self.drawing_of(design, latest)

    def published(self, design: Design) -> Drawing:
        return self.drawing_of(design, design.current)

    def as_json(self, drawing: Drawing) -> str:
        return msgspec.json.encode(drawing).decode()

    def lacks_goal(self, drawing: Drawing) -> bool:
        return False

    def changes_boards(self, design: Design, drawing: Drawing) -> bool:
        """Whether publishing it would put empty leaderboards in the place of ones with results."""
        latest = design.current or design.versions.order_by("number").last()
        if latest is None or self._version_like(design, drawing):
            return False
        sharing = design.versions.filter(Q(pk=latest.board_id) | Q(same_as=latest.board_id))
        return (
            Seat.objects.filter(**{f"match__{self.column}__in": sharing})
            .exclude(entrant="")
            .exists()
        )

    def require_playable(self, drawing: Drawing, slug: str = "") -> None:
        if problems := self.problems(drawing, slug):
            raise UnplayableError(problems)

    def free_slug(self, title: str) -> str:
        stem = slugify(title)[: MAX_SLUG_LENGTH - 5].strip("-") or self.model._meta.model_name
        slugs = chain([str(stem)], (f"{stem}-{number}" for number in count(2)))
        return next(slug for slug in slugs if not self.model.objects.filter(slug=slug).exists())

    @transaction.atomic
    def create(self, drawing: Drawing, slug: str, by: Player, *, publish: bool = False) -> Design:
        design = self.model.objects.create(slug=slug or self.free_slug(drawing.title))
        return self.save(design, drawing, design.revision, by, publish=publish)

    @transaction.atomic
    def create_own(
        self, drawing: Drawing, maker: Player, *, publish: bool = False, source: Any = None
    ) -> Design:
        """A player's. Its slug cannot be guessed, since that is all it takes to play it."""
        makers.check_room(maker)
        slug = get_random_string(OWN_SLUG_LENGTH, ID_ALPHABET)
        design = self.model.objects.create(slug=slug, by_player=True, owner=maker, source=source)
        return self.save(design, drawing, design.revision, maker, publish=publish)

    def remix(self, source: Design, maker: Player) -> Design:
        title = (_("Remix of %(title)s") % {"title": source.title})[:MAX_TITLE_LENGTH].strip()
        return self.create_own(replace(self.published(source), title=title), maker, source=source)

    def keep_credit(self, copy: Design, original: Design | None) -> None:
        """A copy of a remix is one too."""
        if original and original.source_id:
            self.model.objects.filter(pk=copy.pk).update(source=original.source_id)

    def start_trial(
        self, design: Design, drawing: Drawing, player: Player, level: int | None = None
    ) -> Match:
        """If its maker wins, the drawing can be published."""
        match = self.start_solo(drawing, player, level)
        if design.by_player:
            design.trials.exclude(drawing="").update(drawing="")
            design.trials.create(
                maker=player,
                match=match,
                fingerprint=makers.fingerprint(drawing),
                drawing=self.as_json(drawing),
                revision=design.revision,
            )
        return match

    @transaction.atomic
    def delete(self, design: Design) -> None:
        design = self.locked(design.slug)
        if not design.versions.exists():  # it may just have been published
            design.trials.update(drawing="")
            design.delete()

    @transaction.atomic
    def save(
        self, design: Design, drawing: Drawing, revision: int, by: Player, *, publish: bool = False
    ) -> Design:
        """Gives the design as it now is. `revision` is the one that the drawing was begun from."""
        design = self.locked(design.slug)
        drawing = replace(drawing, title=drawing.title or design.title or design.slug)
        is_done = design.revision and self.working_copy(design) == drawing
        if is_done and (not publish or (design.current and not design.draft)):
            return design  # as when a request comes twice
        if design.revision != revision:
            raise ConflictError(design)
        if design.owner_id == by.pk:
            # What was won needs no checks, which would be slow work under the lock.
            makers.check_save(design, drawing, publish=publish)
            design.revisions.filter(number__lte=revision + 1 - makers.REVISIONS_KEPT).delete()
        elif publish:
            self.require_playable(drawing, design.slug)
        self._keep(design)
        if publish:
            design.is_barred = False
            self._publish(design, drawing)
        elif not design.versions.exists():
            self._describe(design, drawing)  # else it stays as published, even while withdrawn
        is_published = design.current and self.drawing_of(design, design.current) == drawing
        design.draft = "" if is_published else self.as_json(drawing)
        design.save()
        if design.revision == revision:
            design.save_change(by=by)
        else:  # publishing has counted the change
            design.edited_by = by
            design.save(update_fields=["edited_by"])
        self._keep(design)
        return design

    def merged(
        self, design: Design, drawing: Drawing, revision: int, *, theirs_wins: bool = False
    ) -> tuple[Drawing, list[Spot]]:
        """A drawing with what others have saved since its `revision`, and where they clash."""
        kept = design.revisions.filter(number=revision).first()
        base, clashes = kept and self.read_draft(kept.content), list[Spot]()
        stored = self.working_copy(design)
        drawing = self._set_apart(drawing, base, stored) if base else drawing
        winner, other = (stored, drawing) if theirs_wins else (drawing, stored)
        parts = merge(base and self.parts(base), self.parts(winner), self.parts(other), clashes)
        merged = self._assemble(parts, base or winner, winner, other)
        return self.read_draft(self.as_json(merged)), clashes

    @transaction.atomic
    def restore(self, design: Design, number: int, by: Player) -> Design:
        """Makes an earlier revision the draft."""
        design = self.locked(design.slug)
        drawing = self.read_draft(design.revisions.get(number=number).content)
        return self.save(design, drawing, design.revision, by)

    @transaction.atomic
    def publish_file(self, drawing: Drawing, slug: str) -> Design:
        """Leaves any draft as it is: that is somebody's work."""
        self.require_playable(drawing, slug)
        self.model.objects.get_or_create(slug=slug)
        design = self.locked(slug)
        self._keep(design)
        self._publish(design, replace(drawing, title=drawing.title or design.title or slug))
        self._keep(design)
        return design

    @transaction.atomic
    def withdraw(self, design: Design, by: Player) -> None:
        """Takes it out of the lobbies' choice. Its versions stay, for their matches."""
        if design.slug in self.built_in_slugs:
            cause = _("“{title}” is what games fall back on, so it stays published.")
            raise RefusedError(cause.format(title=design.title))
        locked = self.locked(design.slug)
        self._keep(locked)
        design.current = None
        design.is_barred = locked.is_barred or (design.by_player and design.owner_id != by.pk)
        design.save_change("current", "is_barred", by=by)

    @transaction.atomic
    def reinstate(self, design: Design, by: Player) -> None:
        """Undoes a withdrawal. A draft stays a draft."""
        design = self.locked(design.slug)
        if not design.versions.exists():
            raise RefusedError(_("“{title}” was never published.").format(title=design.title))
        if design.owner_id == by.pk:
            makers.check_not_barred(design)
        self._keep(design)
        design.current, design.is_barred = design.versions.latest("number"), False
        design.save_change("current", "is_barred", by=by)

    def _keep(self, design: Design) -> None:
        """Stores the working copy as a revision, if it has none yet. The design must be locked."""
        if design.revision and not design.revisions.filter(number=design.revision).exists():
            design.revisions.create(
                number=design.revision,
                content=self.as_json(self.working_copy(design)),
                saved_at=design.edited_at,
                saved_by=design.edited_by,
                author=str(design.edited_by or ""),
                published_as=design.current.number if design.current and not design.draft else None,
            )

    def locked(self, slug: str) -> Design:
        design = self.model.objects.select_for_update(no_key=True).filter(slug=slug).first()
        if design is None:
            raise RefusedError(_("Somebody has just deleted it."))
        return design
