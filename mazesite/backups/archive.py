"""A backup file: gzipped lines of JSON. First a `Header`, then `Rows`, then an `End`."""

import gzip
import os
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, Final

import msgspec
from msgspec import Struct

from games.models.progress import Progress

DRAFT_PREFIX: Final = ".backup-"

Migration = tuple[str, str]  # an app and a name


class BackupError(Exception):
    """Its message is for the operator."""


class Header(Struct, tag="mazesite backup"):
    migrations: list[Migration]
    secret_key: str | None  # None if the environment sets it


class Rows(Struct, tag="rows"):
    model: str
    columns: list[str]
    rows: list[Any]


class End(Struct, tag="end"):
    # By model. The id of a deleted row is never given again: a new lobby would get its chat.
    last_ids: dict[str, int]


Part = Header | Rows | End


def write(path: Path, parts: Iterable[Part]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    _remove_abandoned_drafts(path.parent)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=DRAFT_PREFIX)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            _hold(draft)
            with gzip.GzipFile("", "wb", 6, draft) as lines:
                for part in parts:
                    lines.write(msgspec.json.encode(part) + b"\n")
            draft.flush()
            os.fsync(draft.fileno())
        Path(name).replace(path)  # Windows renames no file that is open
    finally:
        Path(name).unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """So that the file's name survives a power cut too."""
    with suppress(OSError):  # Windows and some network drives cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_abandoned_drafts(folder: Path) -> None:
    for path in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError):  # another backup is writing it
            with path.open("r+b") as draft:
                _hold(draft)
            path.unlink()


def _hold(draft: IO[bytes]) -> None:
    """Fails if another process holds it. Windows needs no lock: it removes no file that is open."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(draft, fcntl.LOCK_EX | fcntl.LOCK_NB)


def read(path: Path, progress: Progress | None = None) -> Iterator[Part]:
    """Damage may show only after the last part, so nothing is to be committed before then."""
    damaged = BackupError(f"{path} is not a Mazesite backup, or it is damaged.")
    decode, part = msgspec.json.Decoder(Part).decode, None
    try:
        with path.open("rb") as file, gzip.open(file) as lines:
            size = path.stat().st_size
            for number, line in enumerate(lines):
                part = decode(line)
                if isinstance(part, Header) != (number == 0):
                    raise damaged
                if progress:
                    progress.at("Restoring", file.tell(), size)
                yield part
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeError) as error:
        raise damaged from error
    if not isinstance(part, End):
        raise damaged
