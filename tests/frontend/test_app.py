"""Link previews, and the site as an app."""

import re
from io import BytesIO

import pytest
from PIL import Image

from frontend import scenes
from games.models import Player
from lobbies.lobby import actions
from lobbies.parties import hosting
from tests.support.results import account, finish, played_magic_maze, solved_maze

pytestmark = pytest.mark.django_db


def size_of(response):
    assert response["Content-Type"] == "image/png"
    assert "max-age=86400" in response["Cache-Control"]
    return Image.open(BytesIO(response.content)).size


def preview_of(client, path):
    return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', client.get(path).text))


def test_each_page_that_people_pass_on_names_its_picture_by_a_whole_address(client):
    run, heist = solved_maze(account("ann")), finish(account("bob"), game="mall")
    expected = {
        "/": "friends",
        "/daily/": "daily",
        f"/matches/{run.id}/challenge/": "challenge",
        f"/matches/{run.id}/replay/": "maze",
        f"/matches/{heist.id}/": "mall",
    }
    for path, scene in expected.items():
        assert preview_of(client, path)["image"] == f"http://testserver/previews/{scene}.png"


def test_an_escape_s_link_shows_its_time_and_awards(client):
    heist = played_magic_maze(account("ann"), game="mall")
    preview = preview_of(client, f"/matches/{heist.id}/replay/")
    assert preview["image"] == f"http://testserver/previews/escapes/{heist.time_ms // 1000}.png"
    assert re.fullmatch(r"We escaped from the mall in .+! 🏅 ann: \w.+", preview["description"])
    picture = client.get(preview["image"])
    assert size_of(picture) == (1200, 630)
    assert picture.content != client.get("/previews/escapes/0.png").content


@pytest.mark.parametrize("create", [actions.create, hosting.create])
def test_an_invitation_names_who_invites_and_the_name_stays_text(client, create):
    host = Player.objects.create_guest("Seán O'Neil")
    preview = preview_of(client, create(host, {"game": "mall"}).get_absolute_url())
    assert preview["title"] == "Seán O&#x27;Neil invites you to play"
    assert preview["description"].startswith("You are invited to")
    assert preview["image"].endswith("/friends.png")


@pytest.mark.parametrize("scene", scenes.SCENES)
def test_a_preview_has_the_size_that_chats_expect_and_needs_no_query(
    scene, client, django_assert_num_queries
):
    with django_assert_num_queries(0):
        assert size_of(client.get(f"/previews/{scene}.png")) == (1200, 630)


@pytest.mark.parametrize(
    "path", ["/previews/other.png", "/previews/escapes/3601.png", "/icons/99999.png"]
)
def test_no_other_picture_is_drawn(client, path):
    assert client.get(path).status_code == 404


def test_the_manifests_icons_are_as_large_as_it_says(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        assert "{}x{}".format(*size_of(client.get(icon["src"]))) == icon["sizes"]


def test_the_offline_page_is_the_same_for_everybody(client):
    for_strangers = client.get("/offline/").text
    client.force_login(account("ann"))
    assert client.get("/offline/").text == for_strangers


def test_an_upgrade_or_another_language_changes_the_service_worker(client, settings):
    before = client.get("/service-worker.js").text
    assert client.get("/service-worker.js", headers={"Accept-Language": "de"}).text != before
    settings.STATIC_VERSION = "newer"
    assert client.get("/service-worker.js").text != before
