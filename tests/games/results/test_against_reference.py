"""After any history, boards, records, results, profiles and the API match a naive reading."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from unittest import mock

import pytest
from django.db import transaction
from django.test import Client, TestCase
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.models import Match, Player
from games.results import revisions, standings, winners
from games.results.boards import Leaderboard, Period
from games.results.ranks import Ranking, record_line
from games.results.summary import summarise
from tests.support.results import account, finish, guest, standard_layout

# A Saturday's last millisecond. The waits then land on and around midnights, a Monday's too,
# with which a month begins.
START = datetime(2027, 1, 30, 23, 59, 59, 999_000, UTC)
WAITS = [timedelta(0)] * 4 + [timedelta(milliseconds=1), timedelta(days=1, milliseconds=-1)]
ACCOUNTS, GUESTS = "abcd", "gh"

names = st.sampled_from(ACCOUNTS + GUESTS)
plays = st.fixed_dictionaries(
    {
        "game": st.sampled_from(["maze", "maze", "maze", "race", "mall"]),
        "names": st.lists(names, min_size=1, max_size=2, unique=True),
        "par": st.sampled_from([10, 20]),
        # Few values, so that times and paces tie; close ones, so that they share a band.
        "time_ms": st.sampled_from([799, 800, 2000, 2001, 2002, 4000, 4002, 4003, 9000]),
        "status": st.sampled_from(["won"] * 7 + ["lost"]),
        "bot": st.sampled_from([False] * 4 + [True]),
        "by_token": st.sampled_from([False] * 9 + [True]),
    }
).map(lambda play: ("play", play))
changes = st.tuples(st.sampled_from(["void", "restore"]), st.integers(0, 30)) | st.tuples(
    st.sampled_from(["sign_up", "sign_up", "delete", "ban", "ban", "lift_ban", "log_in"]), names
)
steps = st.integers(0, 3).flatmap(lambda kind: plays if kind else changes)
histories = st.lists(st.tuples(st.sampled_from(WAITS), steps), min_size=12, max_size=30)


@dataclass
class Played:
    id: str
    at: datetime
    game: str
    names: list[str]
    par: int
    time_ms: int
    status: str
    bot: bool
    by_token: bool
    void: bool = False


class World:
    def __init__(self):
        self.now, self.played = START, []
        self.players = {n: account(n) for n in ACCOUNTS} | {n: guest(n) for n in GUESTS}

    def clock(self):
        return self.now

    def play(self, play):
        is_solo = play["game"] == "maze"
        there = [name for name in play["names"] if name in self.players][: 1 if is_solo else 2]
        if there:
            play = play | {"names": there, "bot": play["bot"] and not is_solo}
            lineup = [self.players[name] for name in there] + [None] * play["bot"]
            how = {key: play[key] for key in ("game", "par", "time_ms", "status", "by_token")}
            self.played.append(Played(finish(*lineup, **how).id, self.now, **play))

    def void(self, index):
        for each in self.played[index % (len(self.played) or 1) :][:1]:
            each.void = True
            revisions.void(Match.objects.get(pk=each.id), "a test")

    def restore(self, index):
        for each in [each for each in self.played if each.void][index % 2 :][:1]:
            each.void = False
            revisions.restore(Match.objects.get(pk=each.id))

    def sign_up(self, name):
        if player := self.players.get(name):
            player.is_guest = False
            player.save()
            revisions.rank_wins_as_guest(player)

    def ban(self, name, is_active=False):
        if player := self.players.get(name):
            player.is_active = is_active
            with TestCase.captureOnCommitCallbacks(execute=True):
                player.save()

    def lift_ban(self, _name):
        for name in [name for name, player in self.players.items() if not player.is_active][:1]:
            self.ban(name, is_active=True)

    def log_in(self, name):
        """The first guest turns out to own this account."""
        guests = [each for each, player in self.players.items() if player.is_guest]
        if guests and name in self.players and name not in guests:
            revisions.merge_results(self.players[guests[0]], self.players[name])
            for each in self.played:
                if name not in each.names:
                    each.names = [name if n == guests[0] else n for n in each.names]
            self.delete(guests[0])

    def is_ranked(self, name):
        player = self.players.get(name)
        return player and player.is_active and not player.is_guest

    def delete(self, name):
        player = self.players.pop(name, None)
        if player and len(self.played) % 2:  # as the site does it, or else all at once
            revisions.withdraw_results(player)
        Player.objects.filter(username=name).delete()

    def wins(self, board):
        """Each ranked win on a board as its score, time, match and accounts."""
        for each in self.played:
            is_team = each.game == "mall"
            credited = each.names if is_team else each.names[:1]
            team = {n for n in credited if self.is_ranked(n)}
            is_fair = not each.void and not each.by_token
            is_fair &= is_team or each.time_ms >= 40 * each.par
            fits = (each.game, each.bot) == (board.game, board.bots) and board.par in (0, each.par)
            fits &= board.players in (0, len(each.names) + each.bot)
            if team and is_fair and fits and each.status == "won":
                score = each.time_ms if is_team else Fraction(each.time_ms, each.par)
                yield score, each.at, each.id, frozenset(team)

    def table(self, board, period, at=None):
        """The rows as rank, match and accounts."""
        span = {
            Period.TODAY: datetime.date,
            Period.WEEK: lambda at: at.isocalendar()[:2],
            Period.MONTH: lambda at: (at.year, at.month),
            Period.ALL: lambda _at: None,
        }[period]
        wins = [win for win in self.wins(board) if span(win[1]) == span(at or self.now)]
        rows = []
        for team in {win[3] for win in wins}:
            own = [win for win in wins if win[3] == team]
            rows.append((-len(own), *max(w[1:] for w in own)) if board.counts_wins else min(own))
        return [(1 + sum(r[0] < row[0] for r in rows), *row[2:]) for row in sorted(rows)]

    def records(self, board):
        wins = sorted(self.wins(board), key=lambda win: (win[1], win))
        return [w[2] for i, w in enumerate(wins) if all(w[0] < other[0] for other in wins[:i])]


def check(world, board):
    for period in Period:
        expected, ranking = world.table(board, period), Ranking(board, period)
        pages = [row for start in range(0, len(ranking), 2) for row in ranking[start : start + 2]]
        assert [(row.rank, row.match) for row in pages] == [row[:2] for row in expected]
        assert len(ranking) == len(expected)
        for name in list(world.players)[::2]:
            mine = ranking.row_of(world.players[name])
            best = next((row[:2] for row in expected if name in row[2]), None)
            assert (mine and (mine.rank, mine.match)) == best
    for period in filter(board.keeps_past, Period):
        is_over = period.key(START.date()) != period.key(world.now.date())
        firsts = [row[1] for row in world.table(board, period, START) if is_over and row[0] == 1]
        won = dict(winners.of_board(board, winners.spans_played(board, period)))
        assert sorted(row.match for row in won.get(period.around(START.date()), ())) == sorted(
            firsts
        )
    if board.keeps_records:
        assert [row.match for row in record_line(board)][::-1] == world.records(board)


def check_result(world, played):
    """What its panel claims is what the boards that it links to show."""
    name = played.names[0]
    summary = summarise(Match.objects.get(pk=played.id), world.players.get(name))
    widest = Leaderboard(played.game, bots=int(played.bot))
    holds_record = widest.keeps_records and world.records(widest)[-1:] == [played.id]
    if name in world.players:
        assert summary.is_record == holds_record
    if summary.record_on:
        assert world.records(summary.record_on)[-1] == played.id
    if not world.is_ranked(name):
        assert summary.ranks == []
        return

    def own_row(board, period=Period.ALL):
        return next((row[:2] for row in world.table(board, period) if name in row[2]), (0, None))

    for period, _day, rank, total, is_by_another in summary.ranks:
        assert (rank, total) == (
            own_row(summary.board, period)[0],
            len(world.table(summary.board, period)),
        )
        if not widest.counts_wins:
            assert is_by_another == (own_row(summary.board, period)[1] != played.id)
    if played.game == "maze":
        assert (summary.new_best == "pace") == (own_row(widest)[1] == played.id)
    if summary.best_on:
        assert own_row(summary.best_on)[1] == played.id


def check_player(world, name):
    """The API and the profile page."""
    client = Client()
    told = client.get(f"/api/v1/players/{name}/").json()
    counted = [each for each in world.played if name in each.names and not each.void]
    won = [e for e in counted if e.status == "won" and (e.game == "mall" or e.names[0] == name)]
    assert (told["totals"]["played"], told["totals"]["won"]) == (len(counted), len(won))
    places = []
    for board in (
        Leaderboard(game, bots=bots) for game in ("maze", "race", "mall") for bots in (0, 1)
    ):
        table = world.table(board, Period.ALL)
        places += [(row[0], len(table), row[1]) for row in table if name in row[2]][:1]
    assert [(each["rank"], each["of"], each["match"]) for each in told["ranks"]] == places
    for each in told["ranks"]:
        rows = client.get(f"/api/v1/leaderboards/{each['board']['game']}/", each["board"]).json()
        assert (each["rank"], each["match"]) in [(r["rank"], r["match"]) for r in rows["results"]]
    shown = re.findall(r'<b class="gold">(\d+)</b> of (\d+)', client.get(f"/players/{name}/").text)
    assert shown == [(str(rank), str(total)) for rank, total, _match in places]


@pytest.mark.django_db
@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(histories)
def test_ranks_ties_periods_and_records_agree_with_the_reference(history):
    with transaction.atomic():
        world = World()
        with mock.patch("django.utils.timezone.now", world.clock):
            for wait, (action, detail) in history:
                world.now += wait
                getattr(world, action)(detail)
            standings.prune()
            layout = standard_layout().pk
            for board in (
                *(Leaderboard("maze"), Leaderboard("maze", layout, par=10)),
                *(Leaderboard("race"), Leaderboard("race", bots=1)),
                *(Leaderboard("mall"), Leaderboard("mall", players=2), Leaderboard("mall", bots=1)),
            ):
                check(world, board)
            for played in world.played[::2]:
                check_result(world, played)
            check_player(world, next(iter(world.players)))
        transaction.set_rollback(True)
