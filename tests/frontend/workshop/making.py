"""What people do in the workshop, with no browser."""

from django.contrib.auth.models import Permission

from games.matches import endings
from games.models import Match, MazeLayout
from tests.frontend.admin.staff import Editor, client_of
from tests.support.results import account, solve

MAKE = "/workshop/make/mazes/"
GRID = ["1111111", "1000001", "1011101", "1000021", "1111111"]
QUEUE = "/admin/games/exhibit/"


def person(name, **more):
    return client_of(account(name, **more))


def moderator():
    client = person("Mod", is_staff=True)
    client.player.user_permissions.add(Permission.objects.get(codename="moderate_gallery"))
    return client


def draw(client, title="Snake"):
    editor = Editor(client, client.post(f"{MAKE}add/", {"title": title, "source": "empty"}).url)
    editor.drawing |= {"grid": GRID, "start": [1, 1]}
    assert editor.save().status_code == 200
    editor.design = MazeLayout.objects.latest("pk")
    return editor


def match_at(response):
    return Match.objects.get(pk=response.url.split("/")[2])


def win(editor):
    return solve(match_at(editor.post("solo")))


def publish(client, title="Snake"):
    editor = draw(client, title)
    win(editor)
    assert editor.publish().status_code == 200
    editor.design = MazeLayout.objects.get(pk=editor.design.pk)
    return editor


def press(client, design, verb):
    return client.post(f"{design.get_absolute_url()}do/", {"do": verb})


def run(client, design, gap_ms=400):
    started = client.post("/maze/", {"layout": design.slug}).json()
    match = solve(Match.objects.get(pk=started["id"]), gap_ms)
    endings.announce()
    return match


def decide(mod, design, verb, **more):
    """On the page as it is now."""
    [row] = mod.get(QUEUE, {"exhibit": design.exhibit.pk}).context["rows"]
    asked_at = row["exhibit"].asked_at
    shown = {
        "exhibit": design.exhibit.pk,
        "seen": asked_at.isoformat() if asked_at else "",
        "report": [each.pk for each in row["reports"]],
    }
    return mod.post(QUEUE, shown | {"do": verb} | more, follow=True)


def listed(client, mod, title):
    editor = publish(client, title)
    press(client, editor.design, "list")
    decide(mod, editor.design, "agree")
    return editor


def in_gallery(client, **query):
    return [card["design"].title for card in client.get("/workshop/", query).context["cards"]]
