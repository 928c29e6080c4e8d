"""The cast of the tests, with the usual amount of everything or a multiple. Runs in the site."""

from datetime import timedelta
from math import sqrt
from random import Random

from django.db import transaction
from django.test import Client
from django.utils import timezone
from msgspec.structs import replace

from games import data
from games.accounts import notices
from games.designs.layouts import LAYOUTS
from games.designs.tile_sets import TILE_SETS
from games.matches import log
from games.models import ApiToken, InvitationLink, Match, Player
from games.models.relationship import Block, Follow
from games.rules.commands import CallOff
from games.rules.magic_maze.tiles import MAX_TILES
from games.rules.maze.generate import STANDARD_SIDE, generate
from lobbies.lobby import actions
from lobbies.models import ChatLine, Lobby, Mute, Presence, Worker
from lobbies.models.party import MAX_PEOPLE
from lobbies.parties import hosting, meetings, members, seating, standings
from tests.bench.crowd_seed import match_under_way
from tests.support.cast import make_cast

FRIENDS, BLOCKS, TOKENS, NOTICES, CHAT_LINES = 19, 5, 4, 10, 20
DESIGNS, REVISIONS, OPEN_LOBBIES, MOVES = 10, 3, 10, 300
PARTY_PEOPLE, ROUNDS_A_DAY = 20, 5


class Scene:
    def __init__(self, times, seed):
        self.times, self.random = times, Random(seed)
        self.sessions, self.names = make_cast()
        self.host = Player.objects.get(username="host")
        self.later = timezone.now() + timedelta(hours=1)  # so that nothing lapses meanwhile
        self.worker = Worker.objects.create(id="bench", until=self.later)
        self.others = list(Player.objects.filter(username__startswith="runner").order_by("pk"))

    def anybody(self, count):
        return self.random.sample(self.others, min(count, len(self.others)))

    def attend(self, topic, people):
        Presence.objects.bulk_create(
            Presence(topic=topic, player=each, worker=self.worker) for each in people
        )

    def add_ties(self):
        host, times = self.host, self.times
        for other in self.anybody(FRIENDS * times):
            Follow.objects.create(player=host, other=other)
            Follow.objects.create(player=other, other=host)
        for other in self.anybody(BLOCKS * times):
            Block.objects.create(player=host, other=other)
            Mute.objects.create(listener=host, speaker=other)
        for _ in range(TOKENS * times):
            ApiToken.objects.issue(host)
        for number in range(NOTICES * times):
            notices.tell(host, f"Notice {number}")
        host.notices.update(seen=True)

    def add_lobbies(self):
        for maker in self.anybody(OPEN_LOBBIES * self.times):
            self.attend(actions.create(maker, {"game": "mall"}).topic, [maker])
        lobby = Lobby.objects.get(code=self.names["code"])
        self.attend(lobby.topic, lobby.people)
        ChatLine.objects.bulk_create(
            ChatLine(topic=lobby.topic, author=self.host, text="Hello", command_id=f'"{number}"')
            for number in range(CHAT_LINES * self.times)
        )

    def add_designs(self):
        side, mall = round(STANDARD_SIDE * sqrt(self.times)), data.tile_set("mall")
        more = [tile for tile in mall.tiles if not tile.start] * (self.times - 1)
        copies = [replace(tile, id=f"copy {number}") for number, tile in enumerate(more)]
        maze = generate(self.random.getrandbits(32), side, side)
        drawings = {
            "mazes": replace(LAYOUTS.begin("empty"), grid=maze.grid, step_limit=side * side),
            "malls": replace(mall, tiles=(*mall.tiles, *copies)[:MAX_TILES]),
        }
        for folder, workshop in (("mazes", LAYOUTS), ("malls", TILE_SETS)):
            design, drawing = workshop.model.objects.get(pk=self.names[folder]), drawings[folder]
            for number in range(REVISIONS * self.times):
                changed = replace(drawing, title=f"Revision {number}")
                design = workshop.save(design, changed, design.revision, self.host)
            self.names[f"{folder}_drawing"] = workshop.as_json(replace(drawing, title="Next"))
            self.names[f"{folder}_file"] = workshop.write_file(drawing)
            self.names[f"{folder}_revision"] = design.revision
        for _ in range(DESIGNS * self.times // 2):
            LAYOUTS.create_own(LAYOUTS.begin("generated"), self.host)
            TILE_SETS.create_own(mall, self.host)

    def party(self, people, rounds):
        party = hosting.create(self.host, {"game": "mall"})
        guests = [Player.objects.create_guest(f"Pupil {number}") for number in range(people)]
        for each in [Player.objects.get(username="player"), *guests]:
            members.join(party, each)
        self.attend(party.topic, guests)
        for number in range(rounds):
            if number and number % ROUNDS_A_DAY == 0:
                meetings.open_day(party, self.host, new_season=False)
            seating.shuffle(party, self.host)
            self._play_round(party)
        return party

    def _play_round(self, party):
        """Nobody moves. How far each table got is made up."""
        hosting.start(party, self.host)
        party.refresh_from_db()
        hosting.end_round(party, self.host)
        standings.Standings(party).latest()
        for table in party.latest:
            table.result[0]["done"] = self.random.random()
            table.save()

    def add_parties(self):
        crowd = min(PARTY_PEOPLE * self.times, MAX_PEOPLE - 2)
        parties = {
            "party": self.party(PARTY_PEOPLE, ROUNDS_A_DAY * self.times),
            "crowd": self.party(crowd, ROUNDS_A_DAY),
            "in_round": self.party(crowd, 0),
        }
        hosting.start(parties["in_round"], self.host)
        self.names |= {name: party.code for name, party in parties.items()}
        self.names |= {
            "remote": parties["party"].remote_key,
            "crowd_round": parties["crowd"].round,
            "crowd_member": self.random.choice(parties["crowd"].members.all()).pk,
        }

    def add_long_matches(self):
        over, running = (match_under_way(people, MOVES * self.times, "") for people in (4, 1))
        log.append_command(Match.objects.get(pk=over["id"]), 0, CallOff())
        self.names |= {"long_over": over["id"], "long": running["id"], "moves": running["acts"]}
        self.sessions["mover"] = running["headers"][0]["Cookie"].removeprefix("sessionid=")

    def add_subjects(self):
        """The lowest ids have played the most."""
        accounts = [each for each in self.others if not each.is_guest]
        client = Client()
        client.force_login(next(each for each in self.others if each.is_guest))
        self.sessions["other guest"] = client.session.session_key
        self.names |= {
            "busiest": accounts[0].username,
            "somebody": self.random.choice(accounts).username,
            "invitation": InvitationLink.objects.create(label="Class").key,
            "deep_page": len(accounts) // 2 // 25 + 1,
        }


@transaction.atomic
def furnish(times, seed):
    """Each role's session key, and the names of what was made."""
    scene = Scene(times, seed)
    scene.add_lobbies()
    scene.add_ties()
    scene.add_designs()
    scene.add_parties()
    scene.add_long_matches()
    scene.add_subjects()
    return scene.sessions, scene.names
