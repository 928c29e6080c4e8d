"""`mazesite simulate`: shows whether the deals of a tile set can be won."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final, get_args

from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from games import data
from games.bots.simulation import crew
from games.bots.simulation.characters import CHARACTERS
from games.bots.simulation.matches import Report, Result, simulate
from games.bots.team import DIFFICULTIES, PACES
from games.designs.formats.text import MAX_FILE_BYTES, RefusedError
from games.designs.formats.tile_sets import read_tile_set
from games.models.design import TileSet as StoredTileSet
from games.rules.engine import CLOCK_MS
from games.rules.magic_maze.catalogue import levels_of
from games.rules.magic_maze.checks import check_tile_set
from games.rules.magic_maze.ruleset import Ruleset, Stack
from games.rules.magic_maze.tiles import TileSet

ROW: Final = "{:<12} {:>11} {:>8} {:>9} {:>5} {:>11} {:>5} {:>5} {:>9}"
HEADINGS: Final = "Game,Won,Win rate,Dead ends,Stuck,Out of time,Moves,Time,Time left"
SEEDS_SHOWN: Final = 10


class Command(BaseCommand):
    help = (
        "Lets bots play seeded matches on a virtual clock, and reports how they went. "
        "Moves and times are medians over the wins."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("ruleset", choices=data.TILE_SETS)
        add("--level", type=int, nargs="+", help="Tabletop levels (default: all)")
        add("--tiles", help="a published tile set's slug, or a file (default: the built-in set)")
        add("--matches", type=_positive, default=100, help="for each level (default: 100)")
        add("--seed", type=int, default=0, help="of the first match; the rest count up from it")
        add("--players", type=_positive, default=4, help="(default: 4)")
        add("--pace", choices=PACES, default="normal", help="(default: normal)")
        add("--stack", choices=get_args(Stack), help="for levels 8 to 17 (default: the level's)")
        add(
            "--difficulty",
            choices=DIFFICULTIES,
            default="normal",
            help="with a person at the table (default: normal)",
        )
        add("--silent", action="store_true", help="the scripted person never signals")
        partner = parser.add_mutually_exclusive_group()
        partner.add_argument(
            "--person", choices=CHARACTERS, help="give one seat to this kind of scripted person"
        )
        partner.add_argument(
            "--slow-partner",
            action="store_true",
            help="give one seat to a slow player who makes one wrong move in ten",
        )
        partner.add_argument(
            "--crew",
            type=_positive,
            nargs="?",
            const=crew.ACTION_MS,
            metavar="MS",
            help="give every seat to scripted people who take this long over an action "
            "(default: %(const)s) and slip once in ten",
        )
        clock = parser.add_mutually_exclusive_group()
        clock.add_argument("--clock", type=_positive, default=CLOCK_MS // 1000, metavar="SECONDS")
        clock.add_argument("--no-clock", action="store_true")

    def handle(self, *_args: Any, **options: Any) -> None:
        levels = _levels(options["ruleset"], options["level"], options["players"])
        tile_set = _playable(_load(options["tiles"] or options["ruleset"]), options["ruleset"])
        if options["stack"] and not all("stack" in rules.options for rules in levels):
            raise CommandError(
                "Only levels 8 to 17 have a choice of stack. Name them with --level."
            )
        person = CHARACTERS.get(options["person"])
        if person and options["silent"]:
            person = person._replace(signals_after_ms=None)
        seeds = range(options["seed"], options["seed"] + options["matches"])
        self.stdout.write(ROW.format(*HEADINGS.split(",")))
        for rules in levels:
            name = f"{rules.name} {rules.level or ''}".strip()
            progress = partial(self._show_progress, name, len(seeds))
            report = simulate(
                rules,
                tile_set,
                seeds,
                seats=options["players"],
                pace=options["pace"],
                clock_ms=None if options["no_clock"] else options["clock"] * 1000,
                slow_partner=options["slow_partner"],
                person=person,
                crew_action_ms=options["crew"],
                difficulty=options["difficulty"],
                options={"stack": options["stack"]},
                on_progress=progress if options["verbosity"] else None,
            )
            self._show_report(name, report)

    def _show_progress(self, name: str, total: int, results: Sequence[Result]) -> None:
        done, line = len(results), f"{name}: {len(results)} of {total}"
        if self.stderr.isatty():
            self.stderr.write(line, str, ending="\r")  # the report's row will cover it
        elif done * 10 // total > (done - 1) * 10 // total:
            self.stderr.write(line, str)

    def _show_report(self, name: str, report: Report) -> None:
        self.stdout.write(
            ROW.format(
                name,
                f"{report.wins}/{report.matches}",
                f"{report.win_rate:.1%}",
                report.dead_ends,
                report.stuck,
                report.out_of_time,
                report.typical_moves or "-",
                _minutes(report.typical_time_ms),
                _minutes(report.typical_left_ms),
            )
        )
        if (person := report.person).actions:
            share = person.actions / sum(result.moves for result in report.results)
            self.stdout.write(
                f"  the person: {share:.0%} of the actions, "
                f"{person.signalled} signals for {person.actions} actions, "
                f"{person.followed} of {person.leads} leads followed "
                f"({person.without_detour} with no detour)"
            )
        if lost := [str(result.seed) for result in report.results if result.verdict != "won"]:
            more = " …" if len(lost) > SEEDS_SHOWN else ""
            self.stdout.write(f"  seeds not won: {' '.join(lost[:SEEDS_SHOWN])}{more}")


def _positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError("give a whole number from 1 to 1000000")
    return int(text)


def _levels(ruleset: str, numbers: Sequence[int] | None, players: int) -> list[Ruleset]:
    known = {rules.level: rules for rules in levels_of(ruleset)}
    for number in numbers or ():
        if number not in known:
            offer = "no levels" if None in known else f"levels 1 to {len(known)}"
            raise CommandError(f"There is no level {number}: {ruleset} has {offer}.")
    levels = [known[number] for number in numbers] if numbers else list(known.values())
    for rules in levels:
        low, high = rules.min_players, rules.max_players
        if not low <= players <= high:
            game = f"Level {rules.level}" if rules.level else ruleset.capitalize()
            raise CommandError(
                f"{game} takes {low if low == high else f'{low} to {high}'} players."
            )
    return levels


def _load(source: str) -> TileSet:
    """A built-in slug means the set as shipped, so that its figures need no database."""
    for slug in data.TILE_SETS:
        if source == slug:
            return data.tile_set(slug)
    try:
        if Path(source).is_file():
            with Path(source).open("rb") as file:
                return read_tile_set(file.read(MAX_FILE_BYTES + 1))
        stored = StoredTileSet.objects.filter(slug=source).first()
    except (OSError, RefusedError, UnicodeError) as error:
        raise CommandError(f"Cannot read the tile set {source}: {error}") from error
    except Error as error:
        raise CommandError(
            f"{source} is no file, and the database is not ready: {error}"
        ) from error
    if stored is None or stored.current is None:
        raise CommandError(f"{source} is neither a file nor the slug of a published tile set.")
    return stored.current.value


def _playable(tile_set: TileSet, ruleset: str) -> TileSet:
    if tile_set.ruleset != ruleset:
        raise CommandError(f"That tile set is for {tile_set.ruleset}, not for {ruleset}.")
    if problems := check_tile_set(tile_set):
        raise CommandError("\n".join(["That tile set cannot be played:", *map(str, problems)]))
    return tile_set


def _minutes(ms: int | None) -> str:
    return "-" if ms is None else f"{ms // 60_000}:{ms // 1000 % 60:02}"
