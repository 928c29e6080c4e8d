"""Five people press whatever their pages show, at a lobby, a party and the queue.

The model keeps only what they would remember themselves: where they joined, and did not leave.
"""

import secrets
import time
from collections import Counter
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count
from random import Random

import pytest
from django.contrib.messages import get_messages
from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from games.accounts import relationships
from games.matches import log
from games.models import Match, Player, Seat
from games.rules.commands import Refusal
from lobbies import account_changes, protocol
from lobbies.live import presence
from lobbies.lobby import actions
from lobbies.lobby.absent_hosts import replace_absent_hosts
from lobbies.models import Lobby, LobbySeat, Member, Party, Presence, QueueTicket
from lobbies.parties import hosting, meetings, members
from lobbies.queue import matchmaker, tickets
from lobbies.social import chat
from lobbies.tables import access
from tests.lobbies.tables import run_out
from tests.support.forms import forms_in

PEOPLE = st.integers(0, 4)
ANY = st.integers(0, 59)
OF_TABLES = ("/lobbies/", "/parties/", "/queue/", "/matches/")
STARTS = ("start", "again", "next_level")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Tables(RuleBasedStateMachine):
    pressed = Counter()

    def __init__(self):
        super().__init__()
        cache.clear()
        self.example = undone()
        self.example.__enter__()

    def teardown(self):
        self.example.__exit__(None, None, None)

    @initialize(
        game=st.sampled_from(["classic", "mall", "race", "tabletop"]), private=st.booleans()
    )
    def gather(self, game, private):
        self.people = [Player.objects.create_guest(f"Pupil {n}") for n in range(3)]
        self.people += [Player.objects.create_user(name) for name in ("dan", "eve")]
        self.teacher = Player.objects.create_user("teacher")
        self.browsers = {each.pk: Client() for each in (*self.people, self.teacher)}
        for person in (*self.people, self.teacher):
            self.browsers[person.pk].force_login(person)
        self.lobby = actions.create(self.people[0], {"game": game, "private": private})
        self.cohost = Player.objects.create_user("cohost")
        self.browsers[self.cohost.pk] = Client()
        self.browsers[self.cohost.pk].force_login(self.cohost)
        self.party = hosting.create(self.teacher, {"game": "race" if private else "mall"})
        meetings.add_cohost(self.party, self.teacher, "cohost")
        for person in self.people[1:3]:
            actions.join(self.lobby, person, ready=True)
        for person in self.people[2:]:
            members.join(self.party, person)
        actions.add_bots(self.lobby, self.people[0])
        ids = [each.pk for each in self.people]
        self.joined = {"lobby": {*ids[:3]}, "party": {*ids[2:]}}
        self.shut_out = {"lobby": set(), "party": set()}
        self.may_be_dropped = set()  # from the lobby: they went away, or are in a blocked pair
        self.gave_up = set()  # matches and players
        self.banned = set()

    # What people do.

    @rule(who=PEOPLE, button=ANY, choice=ANY)
    def use_the_lobby(self, who, button, choice):
        self.use(self.people[who], self.lobby.get_absolute_url(), button, choice)

    @rule(button=ANY, choice=ANY, on_result=st.booleans())
    def host_the_lobby(self, button, choice, on_result):
        if (lobby := Lobby.objects.first()) and lobby.host:
            is_over = on_result and lobby.match and lobby.match.is_over
            page = f"/matches/{lobby.match_id}/result/" if is_over else lobby.get_absolute_url()
            self.use(lobby.host, page, button, choice)

    @rule()
    def play_in_the_lobby(self):
        if (lobby := Lobby.objects.first()) and lobby.host:
            self.use(lobby.host, lobby.get_absolute_url(), only="start")

    @rule(button=ANY, choice=ANY)
    def play_to_the_result(self, button, choice):
        self.play_in_the_lobby()
        self.end_the_matches()
        self.host_the_lobby(button, choice, on_result=True)

    @rule()
    def stay_with_the_strangers(self):
        self.end_the_matches()
        for ticket in QueueTicket.objects.exclude(match=None):
            self.use(ticket.player, f"/matches/{ticket.match_id}/result/", only="stay")

    @rule(is_sure=st.sampled_from([False, False, True]))
    def delete_the_party(self, is_sure):
        if is_sure:
            self.use(self.teacher, f"/parties/{self.party.code}/controls/", only="delete")

    @rule(who=PEOPLE, button=ANY)
    def use_the_party(self, who, button):
        self.use(self.people[who], self.party.get_absolute_url(), button)

    @rule(button=ANY, choice=ANY, only=st.sampled_from(["start", "start", ""]))
    def steer_the_party(self, button, choice, only):
        self.use(self.teacher, f"/parties/{self.party.code}/controls/", button, choice, only)

    @rule(button=ANY, choice=ANY, page=st.sampled_from(["controls", "screen"]))
    def help_to_steer_the_party(self, button, choice, page):
        self.use(self.cohost, f"/parties/{self.party.code}/{page}/", button, choice)

    @rule(who=ANY, verb=st.sampled_from(["remove", "remove", "let_back_in", "hide", "edit"]))
    def tap_a_pupil(self, who, verb):
        if found := list(Member.objects.all()):
            member = found[who % len(found)]
            fields = {"do": f"{verb}:{member.pk}", "name": f"Renamed {member.pk}"}
            self.press(self.teacher, f"/parties/{self.party.code}/do/", fields)

    @rule(who=PEOPLE, which=ANY, button=ANY)
    def watch_a_match_or_its_result(self, who, which, button):
        if matches := list(Match.objects.order_by("-created_at")[:3]):
            match = matches[which % len(matches)]
            self.use(self.people[who], f"/matches/{match.id}/{'result/' * match.is_over}", button)

    @rule(who=PEOPLE, button=ANY)
    def look_at_another_page(self, who, button):
        self.use(self.people[who], "/accounts/data/", button)

    @rule(who=st.sets(PEOPLE, min_size=1), game=st.sampled_from(["mall", "race"]))
    def queue(self, who, game):
        for each in sorted(who):
            if self.people[each].pk not in self.banned:
                self.press(self.people[each], "/queue/", {"game": game})

    @rule(who=PEOPLE)
    def cancel_from_an_old_page(self, who):
        if self.people[who].pk not in self.banned:
            self.press(self.people[who], "/queue/", {"do": "leave"})

    @rule(who=PEOPLE, is_here=st.booleans())
    def come_or_go(self, who, is_here):
        presence.update("worker", {(self.lobby.topic, self.people[who].pk): is_here})
        if not is_here:
            self.may_be_dropped.add(self.people[who].pk)

    @rule(who=PEOPLE, whom=PEOPLE)
    def block(self, who, whom):
        if who != whom:
            relationships.block(self.people[who], self.people[whom])
            self.may_be_dropped |= {self.people[who].pk, self.people[whom].pk}

    @rule(who=st.integers(1, 3))
    def ban(self, who):
        person = Player.objects.get(pk=self.people[who].pk)
        person.is_active = False
        person.save()
        account_changes.follow_moderation(person)
        self.banned.add(person.pk)
        for table in self.joined:
            self.note_leaving(table, person.pk)

    @rule()
    def end_the_matches(self):
        for match in Match.objects.running():
            run_out(match)

    @rule(seconds=st.sampled_from([6, 30]))
    def time_passes(self, seconds):
        gone_by = timedelta(seconds=seconds)
        QueueTicket.objects.update(since=F("since") - gone_by)
        Presence.objects.update(left_at=F("left_at") - gone_by)
        LobbySeat.objects.update(taken_at=F("taken_at") - gone_by)
        Match.objects.update(
            created_at=F("created_at") - gone_by, starts_at=F("starts_at") - gone_by
        )
        replace_absent_hosts(timezone.now())
        matchmaker.seat_everybody()

    # Pages and buttons.

    def use(self, person, path, button=0, choice=0, only=""):
        """Every button on the page must work. One of them stays pressed."""
        if person.pk in self.banned:
            return
        forms = forms_in(self.browsers[person.pk].get(path).text)
        offers = [
            (form.action, self.filled_in(form, person, choice) | extra)
            for form in forms
            for extra in form.buttons
            if form.action.startswith(OF_TABLES) and extra.get("do") != ""  # a dialog fills it in
        ]
        offers = [offer for offer in offers if offer[1].get("do", "").startswith(only)]
        for action, fields in offers:
            with undone():
                self.post(person, action, fields)
            cache.clear()
        if offers:
            self.press(person, *offers[button % len(offers)])

    def filled_in(self, form, person, choice):
        fields = dict(form.fields)
        if "name" in fields:
            fields["name"] = f"Pupil {self.people.index(person)}" if person in self.people else ""
        if "username" in fields:
            fields["username"] = "cohost"
        if levels := form.choices.get("difficulty"):
            fields["difficulty"] = levels[choice % len(levels)]
        return fields

    def post(self, person, action, fields):
        verb, before = fields.get("do", "").partition(":")[0], Lobby.objects.first()
        answer = self.browsers[person.pk].post(action, fields)
        problems = [str(message) for message in get_messages(answer.wsgi_request)]
        self.browsers[person.pk].cookies.pop("messages", None)
        if verb != "claim":  # which needs a name that this model does not know
            assert (answer.status_code, problems) == (302, []), (action, fields)
        if verb in STARTS and action.startswith("/lobbies/"):
            match = Lobby.objects.get().match
            assert match != before.match
            assert (match.game, match.difficulty) == (fields["game"], fields["difficulty"])
            assert match.custom_clock == (fields.get("clock_seconds", "180") != "180")
        if verb == "start" and action.startswith("/parties/"):
            dealt = set(Party.objects.get().running.values_list("game", "difficulty"))
            assert dealt == {(fields["game"], fields["difficulty"])}

    def press(self, person, action, fields):
        verb, _colon, target = fields.get("do", "").partition(":")
        table = "party" if action.startswith("/parties/") else "lobby"
        rows = (Member if table == "party" else LobbySeat).objects
        row = rows.filter(pk=target).first() if target.isdigit() else None
        ticket = QueueTicket.objects.filter(player=person).first()
        was_playing = any(access.plays_in(lobby.match, person) for lobby in Lobby.objects.all())
        self.post(person, action, fields)
        self.pressed[table if action != "/queue/" else "queue", verb] += 1
        if action == "/queue/":
            if verb == "leave" and ticket and ticket.match:
                self.gave_up.add((ticket.match_id, person.pk))
        elif verb == "join" or action.endswith("/next/"):
            self.joined[table].add(person.pk)
            self.shut_out[table].discard(person.pk)
        elif verb == "leave" or (verb == "screen" and not was_playing):  # a TV needs no seat
            self.note_leaving(table, person.pk)
        elif verb == "remove" and row.player_id:
            self.note_leaving(table, row.player_id)
            self.shut_out[table].add(row.player_id)
        elif verb == "let_back_in" and table == "lobby":
            self.shut_out[table].discard(int(target))
        elif verb == "let_back_in" and row.player_id in self.shut_out[table]:
            self.shut_out[table].remove(row.player_id)
            self.joined[table] |= {row.player_id} - self.banned
        elif verb == "delete":
            self.joined[table].clear()

    def note_leaving(self, table, player_id):
        self.joined[table].discard(player_id)
        self.gave_up |= {(match.id, player_id) for match in self.matches_of(table).running()}

    def matches_of(self, table):
        played = self.lobby.played if table == "lobby" else self.party.tables
        return Match.objects.filter(pk__in=played.values("match"))

    # What always holds.

    @invariant()
    def all_is_well(self):
        """As one invariant, so that a failure's steps can be read."""
        self.nobody_is_seated_twice()
        self.nobody_is_forgotten_or_kept()
        self.nobody_is_left_in_a_seat_that_they_gave_up()
        self.the_removed_neither_write_nor_read()

    def nobody_is_seated_twice(self):
        seats = list(Seat.objects.exclude(player=None).values_list("match", "player"))
        in_round = Seat.objects.filter(match__in=self.matches_of("party").running())
        quick = Seat.objects.filter(match__quick__isnull=False, match__status="playing")
        in_queue = [s.player_id for s in quick if self.is_playing(s)]
        in_queue += QueueTicket.objects.waiting().values_list("pk", flat=True)
        for each in (seats, self.in_the_lobby(), [s.player_id for s in in_round if s.player_id]):
            assert len(each) == len(set(each))
        assert len(in_queue) == len(set(in_queue))

    def nobody_is_forgotten_or_kept(self):
        in_lobby = set(self.in_the_lobby())
        assert self.joined["lobby"] - self.may_be_dropped <= in_lobby <= self.joined["lobby"]
        assert self.joined["party"] == {member.player_id for member in Member.objects.current()}
        if lobby := Lobby.objects.first():
            assert lobby.host in (lobby.people or [None])
            assert not (lobby.has_room and lobby.waiting.exists())
            assert lobby.private or not relationships.blocked_pairs(in_lobby)
        for ticket in QueueTicket.objects.all():
            assert ticket.pk not in self.banned
            assert tickets.standing(ticket.player).match == ticket.match_id

    def nobody_is_left_in_a_seat_that_they_gave_up(self):
        for seat in Seat.objects.filter(match__status="playing").select_related("match"):
            if (seat.match_id, seat.player_id) in self.gave_up:
                assert not self.is_playing(seat)
                assert not access.plays_in(seat.match, seat.player)

    def the_removed_neither_write_nor_read(self):
        """The banned have no session left to do it with, and are in no party's circle."""
        say = protocol.Say("id", "hello")
        for table, shut_out in self.shut_out.items():
            ids = shut_out | (self.banned if table == "party" else set())
            for person in (each for each in self.people if each.pk in ids):
                chats = [
                    (chat.post_in_match, (each.id,), (None,), chat.match_history, each.id)
                    for each in self.matches_of(table).finished()[:1]
                ]
                if table == "lobby" and Lobby.objects.exists():
                    lobby = self.lobby
                    chats.append((chat.post_in_lobby, (lobby.pk,), (), chat.lobby_history, lobby))
                for post, where, more, history, place in chats:
                    with undone():
                        assert isinstance(post(*where, person, say, *more), Refusal)
                        line = post(*where, self.teacher, say, *more)
                        is_left_out = line.only_for and person.pk not in line.only_for
                        assert is_left_out or person.pk in line.kept_from
                        assert history(place, person) == []

    def in_the_lobby(self):
        seated = LobbySeat.objects.exclude(player=None).values_list("player", flat=True)
        return [*seated, *Lobby.waiting.through.objects.values_list("player", flat=True)]

    def is_playing(self, seat):
        """By the match's own log."""
        if seat.player_id is None:
            return False
        state = log.load(seat.match).state
        if hasattr(state, "runners"):
            return not state.runners[seat.index].status.is_over
        return seat.index not in state.bots


@pytest.fixture
def repeatable(monkeypatch):
    """The same deals, ids and codes in every run, and a clock that a slow machine cannot hurry."""
    chance, ticks = Random(0), count(1_900_000_000, 1e-5)

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromtimestamp(time.time(), tz)

    monkeypatch.setattr(secrets, "randbits", chance.getrandbits)
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)
    monkeypatch.setattr(secrets, "choice", chance.choice)
    monkeypatch.setattr(time, "time", lambda: next(ticks))
    monkeypatch.setattr(timezone, "datetime", Clock)


@pytest.mark.parametrize(
    "examples", [6, pytest.param(100, marks=[pytest.mark.long, pytest.mark.timeout(900)])]
)
def test_tables_hold_together(db, request, repeatable, examples):
    site = request.getfixturevalue("settings")
    site.LIMITS = dict.fromkeys(site.LIMITS, 10**6)
    chosen = settings(
        max_examples=examples,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # shrinking would take minutes
    )
    run_state_machine_as_test(Tables, settings=chosen)
    assert {("lobby", "start"), ("party", "start"), ("queue", "leave")} <= Tables.pressed.keys()
