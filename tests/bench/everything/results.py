"""Fills a database with a year of results, in bulk.

Storing each through `games.matches.endings` would take hours. The verdicts, boards, records and
totals still come from the site's own functions; a test checks that a rebuild changes nothing.
"""

from collections import defaultdict
from datetime import timedelta
from functools import cache
from importlib import import_module
from random import Random
from types import SimpleNamespace

from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from games import kinds
from games.accounts import names
from games.matches.endings import COPIED_FIELDS
from games.models import (
    Match,
    MazeLayout,
    Player,
    PlayerTotals,
    Record,
    Seat,
    SiteTotals,
    TileSet,
)
from games.models.match import ID_ALPHABET, ID_LENGTH
from games.models.progress import Progress
from games.models.rating import PROVISIONAL_RACES, START_MU, Rating, RatingChange
from games.results.backfill import backfill
from games.results.boards import listings
from games.results.verdicts import judge

MIX = {"maze": 80, "daily": 6, "race": 5, "classic": 3, "mall": 3, "tabletop": 3}
SPAN = timedelta(days=365)
BATCH = 20_000
REGULARS = {1: "host", 2: "guest"}  # by id; they have a history of a chosen length


def name_of(player_id):
    return REGULARS.get(player_id, f"runner{player_id}")


def is_guest(player_id):
    return player_id % 5 == 2


def insert(model, rows):
    """Takes dicts by column. Those that are left out get their defaults."""
    fields = [f for f in model._meta.concrete_fields if not f.auto_created or "id" in rows[0]]
    plan = [(f.attname, f.get_default(), f.get_internal_type()[:4] == "Date") for f in fields]

    @cache
    def stamp(moment):  # UTC without a zone, which is what both databases are set to read
        return moment and str(moment).removesuffix("+00:00")

    values = [
        [
            stamp(row.get(name, default)) if is_date else row.get(name, default)
            for name, default, is_date in plan
        ]
        for row in rows
    ]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    marks = ", ".join(["%s"] * len(fields))
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})", values
        )


class Pending:
    """Rows that are written a batch at a time, parents before their children."""

    def __init__(self):
        self.rows = defaultdict(list)

    def add(self, model, rows):
        self.rows[model] += rows
        if len(self.rows[model]) >= BATCH:
            self.flush()

    def flush(self):
        for model, rows in self.rows.items():
            if rows:
                insert(model, rows)
                rows.clear()


class Season:
    """Invents results. A few players play far more than the rest, as on any site."""

    def __init__(self, players, regulars_share, seed):
        self.players, self.regulars_share, self.random = players, regulars_share, Random(seed)
        self.layout = MazeLayout.objects.get(slug="standard").current_id
        self.tile_sets = dict(TileSet.objects.values_list("slug", "current"))
        self.tried_today = set()

    def result(self, at):
        random = self.random
        [game] = random.choices(list(MIX), list(MIX.values()))
        is_team = kinds.named(game).verdict.is_shared
        size = {"maze": 1, "daily": 1, "classic": 4}.get(game) or random.randint(2, 4)
        first = len(REGULARS) + int((self.players - len(REGULARS)) * random.random() ** 2)
        if random.random() < self.regulars_share:
            first = random.choice(list(REGULARS)) - 1
        par = None if is_team else random.randint(8, 20)
        time_ms = int(random.lognormvariate(0, 0.4) * (150_000 if is_team else 400 * par))
        status = "won" if random.random() < 0.8 else "lost"
        attempt = (first, at.date())
        match = SimpleNamespace(
            id="".join(random.choices(ID_ALPHABET, k=ID_LENGTH)),
            game=game,
            level=random.randint(1, 17) if game == "tabletop" else None,
            layout_id=self.layout if game in ("maze", "race") else None,
            tile_set_id=self.tile_sets.get(game),
            day=at.date() if game == "daily" else None,
            is_practice=game == "daily" and attempt in self.tried_today,
            **{"par": par, "status": status, "time_ms": time_ms},
            **dict.fromkeys(("created_at", "starts_at", "ended_at"), at),
            **dict.fromkeys(("is_void", "custom_clock", "with_bots", "is_fresh"), False),
            **dict.fromkeys(("is_draft", "began_after_its_day", "is_on_a_players_design"), False),
            is_rated=game == "race",
            is_public=kinds.named(game).lobby is not None,
            **{"unranked": "", "difficulty": "normal", "rules_version": kinds.named(game).version},
        )
        match.layout = match.layout_id and SimpleNamespace(board_id=match.layout_id)
        match.tile_set = match.tile_set_id and SimpleNamespace(board_id=match.tile_set_id)
        if match.day:
            self.tried_today.add(attempt)
        return match, [self._seat(match, index, first) for index in range(size)]

    def _seat(self, match, index, first):
        won = match.status == "won"
        place = index + 1 if won and match.par else None
        player_id = (first + index) % self.players + 1
        return SimpleNamespace(
            match_id=match.id,
            player_id=player_id,
            player=SimpleNamespace(is_guest=is_guest(player_id), is_active=True),
            fault="",
            effort_ms=None,
            time_ms=match.time_ms + 100 * (place or 0) if won else None,
            by_token=self.random.random() < 0.02,
            is_win=won and place in (None, 1),
            **{"index": index, "place": place, "steps": match.par or 40},
            **{name: getattr(match, name) for name in (*COPIED_FIELDS, "status", "ended_at")},
        )


def fill(results, players, history=0, seed=0):
    now, pending = timezone.now(), Pending()
    for pk in range(1, players + 1):
        name, joined = name_of(pk), now - SPAN * (1 - pk / players)
        keys = {"sound_key": names.caseless_key(name), "sight_key": names.lookalike_key(name)}
        row = {"id": pk, "username": name, "is_guest": is_guest(pk), "date_joined": joined}
        pending.add(Player, [row | keys | {"last_login": now}])
    season = Season(players, len(REGULARS) * history / results, seed)
    _fill_matches(pending, season, (now - SPAN * n / results for n in range(results)[::-1]))
    Rating.objects.relist()
    with transaction.atomic():
        backfill(Progress())
    import_module("games.migrations.0003_levels_cleared_so_far").clear_levels(apps, None)


def _fill_matches(pending, season, moments):
    site, totals, to_beat = defaultdict(SiteTotals), defaultdict(PlayerTotals), {}
    ratings = defaultdict(lambda: {"mu": START_MU, "races": 0})
    for at in moments:
        match, seats = season.result(at)
        judge(match, seats)
        pending.add(Match, [vars(match)])
        pending.add(Seat, [vars(seat) for seat in seats])
        played = {"abandoned": False, "steps": seats[0].steps, "time_ms": match.time_ms}
        site[match.game].count(won=match.status == "won", **played)
        for seat in seats:
            totals[seat.player_id, match.game].count(won=seat.is_win, **played)
            totals[seat.player_id, match.game].extend_streak(won=seat.is_win, day=match.day)
            if match.is_rated:
                pending.add(RatingChange, [_rate(ratings[seat.player_id], seat, season.random)])
        best = max(seats, key=lambda seat: seat.entrant)  # a guest has none
        for board in listings(best.board) if best.entrant else ():
            if board.keeps_records and best.score < to_beat.get(board, best.score + 1):
                to_beat[board] = best.score
                record = {"board": board.key, "score": best.score, "at": at, "match_id": match.id}
                pending.add(Record, [record])
    for game, each in site.items():
        each.game = game
        each.save()
    for (player_id, game), each in totals.items():
        row = vars(each) | {"player_id": player_id, "game": game}
        del row["id"]
        pending.add(PlayerTotals, [row])
    for player_id, rating in ratings.items():
        is_provisional = rating["races"] < PROVISIONAL_RACES
        pending.add(Rating, [rating | {"player_id": player_id, "is_provisional": is_provisional}])
    pending.flush()


def _rate(rating, seat, random):
    """The change is invented, and not worked out from the places."""
    change = {"before": rating["mu"], "mu": random.gauss(0, 20), "sigma": -1}
    rating.update(mu=rating["mu"] + change["mu"], races=rating["races"] + 1)
    return change | {"player_id": seat.player_id, "match_id": seat.match_id}
