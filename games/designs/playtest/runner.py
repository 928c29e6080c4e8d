"""Starts a play-test's process, and copies its progress to the database."""

import os
import subprocess
import sys
import time
from datetime import timedelta
from pathlib import Path
from threading import Event, Thread, Timer
from typing import Any, Final

import msgspec
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

import games
from games.bots.simulation.matches import Report, Result
from games.designs import makers
from games.designs.formats.text import RefusedError
from games.designs.playtest import worker
from games.models import Player, PlayTest, Trial

TIME_LIMIT_S: Final = 90
MAX_MATCHES: Final = 500
MAX_AT_ONCE: Final = 2  # on the whole site; players get one, so that staff always have the other
NOTE_EVERY_S: Final = 0.3
HEARTBEAT_S: Final = 2
# One that has been silent for so long was lost with the server that ran it.
LOST_AFTER: Final = timedelta(seconds=10)


@transaction.atomic
def start(job: worker.Job, designer: Player) -> PlayTest:
    """The tile set must have passed its checks. Stops the designer's previous play-test."""
    PlayTest.objects.filter(designer=designer).delete()
    running = PlayTest.objects.filter(ended=False, heard_at__gt=timezone.now() - LOST_AFTER)
    must_wait = not designer.is_staff and running.filter(designer__is_staff=False).exists()
    if must_wait or running.count() >= MAX_AT_ONCE:
        raise RefusedError(_("The bots are busy with other drafts. Try again in a minute."))
    test = PlayTest.objects.create(designer=designer, matches=job.matches)
    transaction.on_commit(Thread(target=_supervise, args=(test.pk, job), daemon=True).start)
    return test


def progress(test: PlayTest) -> dict[str, Any]:
    report = msgspec.json.decode(test.report, type=Report)
    is_lost = not test.ended and timezone.now() - test.heard_at > LOST_AFTER
    return {
        "ended": test.ended or is_lost,
        "lost": is_lost,
        "asked": test.matches,
        "played": report.matches,
        "wins": report.wins,
        "dead_ends": report.dead_ends,
        "out_of_time": report.out_of_time,
        "stuck": report.stuck,
        "typical_time_ms": report.typical_time_ms,
        "typical_left_ms": report.typical_left_ms,
    }


def _supervise(test_id: int, job: worker.Job) -> None:
    results: list[Result] = []
    done = Event()
    Thread(target=_beat, args=(test_id, done), daemon=True).start()
    try:
        with _spawn() as child:
            deadline = Timer(TIME_LIMIT_S, child.kill)
            deadline.daemon = True
            deadline.start()
            try:
                _follow(child, test_id, job, results)
            finally:
                deadline.cancel()
                child.kill()
    finally:
        done.set()
        _note_win(test_id, job, results)
        _note(test_id, results, ended=True)


def _note_win(test_id: int, job: worker.Job, results: list[Result]) -> None:
    """It lets the designer publish that drawing."""
    test = PlayTest.objects.filter(pk=test_id).first()
    if test and Report(tuple(results)).wins and not makers.has_won(test.designer, job.tile_set):
        Trial.objects.create(maker=test.designer, fingerprint=makers.fingerprint(job.tile_set))


def _beat(test_id: int, done: Event) -> None:
    """Apart from the reports, since one match may take long on a busy machine."""
    while not done.wait(HEARTBEAT_S):
        try:
            PlayTest.objects.filter(pk=test_id).update(heard_at=timezone.now())
        finally:
            connection.close()


def _spawn() -> subprocess.Popen[bytes]:
    # The child finds this very package, whether it is installed or a checkout, from any folder.
    paths = [str(Path(games.__file__).parent.parent), os.environ.get("PYTHONPATH")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
    )


def _follow(
    child: subprocess.Popen[bytes], test_id: int, job: worker.Job, results: list[Result]
) -> None:
    assert child.stdin
    assert child.stdout
    with child.stdin:
        child.stdin.write(msgspec.json.encode(job))
    noted_at = 0.0
    for line in child.stdout:
        results.append(msgspec.json.decode(line, type=Result))
        if time.monotonic() - noted_at > NOTE_EVERY_S:
            noted_at = time.monotonic()
            if not _note(test_id, results):
                return


def _note(test_id: int, results: list[Result], *, ended: bool = False) -> bool:
    """Whether anybody still wants the play-test."""
    report = msgspec.json.encode(Report(tuple(results))).decode()
    try:
        return bool(PlayTest.objects.filter(pk=test_id).update(report=report, ended=ended))
    finally:
        connection.close()  # no request ends in this thread to hand it back
