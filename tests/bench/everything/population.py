"""What a site has more of as it has more players, besides results."""

from datetime import timedelta
from random import Random

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games.designs import gallery
from games.designs.layouts import LAYOUTS
from games.models import ApiToken, Exhibit, MazeLayout, Player, Report
from games.models.notice import Notice
from games.models.relationship import Block, Follow
from lobbies.models import Lobby, LobbySeat, Party
from tests.bench.everything.results import REGULARS, is_guest

WORDS = ("red", "long", "twisty", "hard", "little", "maze", "garden", "tower", "trap", "loop")


@transaction.atomic
def populate(players, seed):
    random, later = Random(seed), timezone.now() + timedelta(days=365)
    accounts = [pk for pk in range(len(REGULARS) + 1, players + 1) if not is_guest(pk)]

    def pairs(share):
        """That many for each player."""
        return {tuple(random.sample(accounts, 2)) for _ in range(int(players * share))}

    def store(model, share, row):
        rows = (model(**row(*pair)) for pair in pairs(share))
        return model.objects.bulk_create(rows, ignore_conflicts=model is ApiToken)

    a_player = ContentType.objects.get_for_model(Player)
    logged = {"content_type": a_player, "action_flag": CHANGE, "object_repr": "Somebody"}
    store(Follow, 3, lambda one, other: {"player_id": one, "other_id": other})
    store(Block, 0.2, lambda one, other: {"player_id": one, "other_id": other})
    store(Notice, 2, lambda one, _: {"player_id": one, "text": "Hello", "until": later})
    store(Session, 1, lambda *pair: {"session_key": str(pair), "expire_date": later})
    store(ApiToken, 0.02, lambda one, other: {"player_id": one, "digest": f"{one} {other}"})
    store(LogEntry, 0.05, lambda one, other: logged | {"user_id": one, "object_id": other})
    store(Report, 0.05, lambda a, b: {"reporter_id": a, "accused_id": b, "reason": "abuse"})
    store(Party, 0.01, lambda one, _: {"host_id": one, "game": "mall"})
    lobbies = store(Lobby, 0.02, lambda one, _: {"host_id": one, "game": "mall"})
    LobbySeat.objects.bulk_create(LobbySeat(lobby=each, player_id=each.host_id) for each in lobbies)
    Lobby.objects.update(changed_at=timezone.now() - timedelta(hours=1))  # so none is listed
    drawing = LAYOUTS.begin("generated")
    for maker, _other in pairs(0.1):
        exhibit_design(replace(drawing, title=" ".join(random.sample(WORDS, 3))), maker, random)


def exhibit_design(drawing, maker_id, random):
    slug = f"{random.getrandbits(48):x}"
    design = MazeLayout.objects.create(
        slug=slug, title=drawing.title, by_player=True, owner_id=maker_id
    )
    design.publish(drawing.layout)
    exhibit = Exhibit.objects.filter(layout=design)
    exhibit.update(asked_at=(now := timezone.now()), plays=random.randrange(1000))
    gallery.agree(design.exhibit, now.isoformat())
