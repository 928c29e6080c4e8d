"""The import and export commands, which differ only in their workshop."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import Any, ClassVar

from django.core.management import BaseCommand, CommandError, call_command
from django.core.validators import slug_re
from django.db import DatabaseError, connection
from msgspec.structs import replace

from games.designs.formats.text import (
    MAX_FILE_BYTES,
    MAX_TITLE_LENGTH,
    RefusedError,
    code_page_note,
    excerpt,
    tidy_name,
)
from games.designs.workshop import MAX_SLUG_LENGTH, Workshop


@contextmanager
def _database() -> Iterator[None]:
    try:
        if not connection.introspection.table_names():  # the site has never been started
            call_command("migrate", interactive=False, verbosity=0)
        yield
    except DatabaseError as error:
        advice = "Check DATABASE_URL, or run: mazesite migrate"
        raise CommandError(f"Cannot use the database: {error}\n{advice}") from error


def _checked_slug(slug: str) -> str:
    if not slug_re.match(slug) or len(slug) > MAX_SLUG_LENGTH:
        raise CommandError(
            f"“{excerpt(slug)}” is not a slug. "
            f"Use up to {MAX_SLUG_LENGTH} letters, digits, hyphens and underscores."
        )
    return slug


def _read(name: str) -> bytes:
    """No more than it takes to see that a file is too large."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error


class DesignCommand(BaseCommand):
    workshop: ClassVar[Workshop[Any, Any]]
    requires_system_checks = ()

    def execute(self, *args: Any, **options: Any) -> Any:
        # Files are UTF-8, whatever the terminal's locale.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        return super().execute(*args, **options)


class ImportCommand(DesignCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a path, or - for standard input")
        parser.add_argument("--slug", required=True, help="one that exists gets a new version")
        parser.add_argument("--title", default="", help="in place of the file's own")

    def drawing_in(self, content: bytes, options: dict[str, Any]) -> Any:
        return self.workshop.read_file(content)

    def handle(self, *_args: Any, file: str, slug: str, title: str, **_options: Any) -> None:
        slug, title = _checked_slug(slug), tidy_name(title)
        if len(title) > MAX_TITLE_LENGTH:
            raise CommandError(f"A title has at most {MAX_TITLE_LENGTH} characters.")
        try:
            drawing = self.drawing_in(content := _read(file), _options)
            if note := code_page_note(content, drawing.title):
                self.stdout.write(note)
            drawing = replace(drawing, title=title or drawing.title)
            with _database():
                known = self.workshop.model.objects.filter(slug=slug).first()
                was = known and known.current
                design = self.workshop.publish_file(drawing, slug)
        except RefusedError as error:
            raise CommandError(f"{file} was not imported. {error}") from error
        self.stdout.write(f"Published “{design}” as {slug}, version {design.current.number}.")
        if was and was.board_id != design.current.board_id:
            self.stdout.write(f"It plays differently. Version {was.number} keeps its leaderboards.")
        if design.draft:
            self.stdout.write("Its unpublished draft in the admin is unchanged.")


class ExportCommand(DesignCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--number", type=int, help="of a version (default: the current one)")

    def handle(self, *_args: Any, slug: str, number: int | None, **_options: Any) -> None:
        designs = self.workshop.model.objects
        with _database():
            design = designs.filter(slug=_checked_slug(slug)).first()
            if design is None:
                known = ", ".join(designs.order_by("slug").values_list("slug", flat=True))
                raise CommandError(f"There is no {slug}. The slugs are: {known}.")
            wanted = design.versions.filter(number=number)
            version = design.current if number is None else wanted.first()
        if version is None:
            lack = "is not published" if number is None else f"has no version {number}"
            raise CommandError(f"{slug} {lack}.")
        content = self.workshop.write_file(self.workshop.drawing_of(design, version))
        self.stdout.write(content, ending="")
