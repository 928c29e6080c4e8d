import pytest

from games.models import Match, Player

pytestmark = pytest.mark.django_db


def test_looking_at_the_list_makes_no_guest_and_no_match(client):
    assert "Teamwork" in client.get("/tutorial/").text
    assert (Player.objects.count(), Match.objects.count()) == (0, 0)


def test_one_post_seats_a_new_guest_beside_a_bot(client):
    response = client.post("/tutorial/", {"lesson": "2"}, follow=True)
    assert "Lesson 2 of 6" in response.text
    learner, partner = Match.objects.get(game="tutorial").seats.all()
    assert learner.player.is_guest
    assert partner.is_bot


@pytest.mark.parametrize("lesson", ["0", "7", "one", "", "²"])
def test_a_lesson_that_does_not_exist_starts_nothing(client, lesson):
    assert client.post("/tutorial/", {"lesson": lesson}).status_code == 404
    assert (Player.objects.count(), Match.objects.count()) == (0, 0)


def test_another_game_s_match_has_no_lesson_page(client):
    client.post("/tutorial/")
    Match.objects.update(game="tabletop")
    assert client.get(f"/tutorial/{Match.objects.get().id}/").status_code == 404
