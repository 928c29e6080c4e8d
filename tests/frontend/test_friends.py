from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts import relationships
from games.models import Player
from games.models.notice import Notice
from games.models.relationship import Block, Follow
from games.models.report import Report, ReportedLine
from lobbies.live import presence
from lobbies.lobby import actions
from lobbies.models import ChatLine, Mute, topics
from lobbies.social.friends import friends_of
from tests.support.client import PASSWORD
from tests.support.results import account, finish

pytestmark = pytest.mark.django_db


def visitor(player):
    client = Client()
    client.force_login(player)
    client.player = player
    return client


@pytest.fixture
def ann():
    return visitor(account("ann", password=PASSWORD))


@pytest.fixture
def bob():
    return visitor(account("bob", password=PASSWORD))


def press(client, button, name="", **more):
    return client.post("/accounts/friends/", {"do": button, "player": name, **more}, follow=True)


def online_for(client):
    return [friend.player.name for friend in friends_of(client.player) if friend.is_online]


def invite(client, lobby, name):
    path = f"/lobbies/{lobby.code}/invite/"
    return client.post(path, {"player": name}, headers={"X-Live": "1"})


def say(match, client, text):
    topic = topics.match(match.id)
    ChatLine.objects.create(topic=topic, author=client.player, text=text, command_id="1")


def report(client, match, name, **fields):
    return client.post(f"/matches/{match.id}/people/{name}/report/", {"reason": "abuse", **fields})


def test_following_twice_is_following_once_and_leads_back_only_within_the_site(ann, bob):
    assert press(ann, "follow", "BOB", next="/daily/").redirect_chain == [("/daily/", 302)]
    away = press(ann, "follow", "bob", next="//elsewhere.invalid/")
    assert away.redirect_chain == [("/accounts/friends/", 302)]
    assert relationships.followed_ids(ann.player) == {bob.player.pk}
    press(ann, "unfollow", "bob")
    assert not Follow.objects.exists()


@pytest.mark.parametrize(
    ("button", "name", "problem"),
    [("follow", "ann", "That is you"), ("block", "\0?", "No account"), ("hug", "", "no such")],
)
def test_a_wrong_name_or_button_is_explained(ann, button, name, problem):
    assert problem in press(ann, button, name).text


def test_a_friend_is_online_by_a_page_or_a_socket_unless_they_hide_or_block(ann, bob):
    press(ann, "follow", "bob")
    assert online_for(ann) == []
    bob.get("/rules/maze/")
    assert online_for(ann) == ["bob"]
    Player.objects.update(seen_at=timezone.now() - timedelta(minutes=3))
    assert online_for(ann) == []
    presence.update("worker", {(topics.lobby(1), bob.player.pk): True})
    for button, seen in [("hide", []), ("show", ["bob"]), ("block", []), ("unblock", ["bob"])]:
        press(bob, button, "ann")
        assert online_for(ann) == seen, button


def test_a_block_parts_a_pair_both_ways_and_ends_following(ann, bob):
    cat = account("cat")
    press(ann, "follow", "bob")
    press(ann, "block", "bob")
    a, b = ann.player.pk, bob.player.pk
    assert relationships.blocked_pairs([a, b, cat.pk]) == {frozenset((a, b))}
    assert relationships.blocked_pairs([a, cat.pk]) == set()
    assert (relationships.cut_off_from(a), relationships.cut_off_from(b)) == ({b}, {a})
    assert "Unblock them first" in press(ann, "follow", "bob").text
    assert not Follow.objects.exists()


def test_an_invitation_takes_a_seat_and_a_follow_and_comes_once(ann, bob):
    lobby = actions.create(ann.player, {"game": "mall"})
    press(bob, "follow", "ann")
    assert invite(bob, lobby, "ann").text == "Join in first."
    assert invite(ann, lobby, "bob").text == "Follow them first."
    press(ann, "follow", "bob")
    invite(ann, lobby, "bob")
    page = bob.get("/rules/maze/").text
    assert "ann invites you to play Mall." in page
    assert f'href="/lobbies/{lobby.code}/">Open' in page
    invite(ann, lobby, "bob")
    assert Notice.objects.count() == 1


def test_a_blocked_sender_reaches_nobody_and_cannot_tell(ann, bob):
    press(ann, "follow", "bob")
    before, after = (actions.create(ann.player, {"game": "mall"}) for _ in "12")
    invite(ann, before, "bob")
    assert "invites you" not in press(bob, "block", "ann").text
    assert invite(ann, after, "bob").status_code == 204
    assert friends_of(ann.player, after)[0].is_invited
    assert "invites you" not in bob.get("/accounts/notices/").text


def test_invitations_are_limited_for_the_sender_and_for_the_receiver(ann, bob, settings):
    settings.LIMITS = settings.LIMITS | {"invitations": 7}
    press(ann, "follow", "bob")
    answers = [invite(ann, actions.create(ann.player, {"game": "mall"}), "bob") for _ in range(8)]
    assert [answer.status_code for answer in answers] == [204] * 7 + [429]
    assert bob.get("/accounts/notices/").text.count("invites you") == 5


def test_a_report_carries_the_servers_chat_to_a_moderator_and_the_verdict_back(ann, bob):
    match, other = (finish(ann.player, bob.player, game="mall") for _ in "12")
    say(match, bob, "<b>rude")
    say(other, bob, "elsewhere")
    for _twice in range(2):
        report(ann, match, "bob", block="on", chat="forged")
    ChatLine.objects.all().delete()
    assert Block.objects.get().other == bob.player
    moderator = visitor(account("mod", is_staff=True, is_superuser=True))
    assert "bob: Insults or harassment" in moderator.get("/admin/games/report/").text
    path = f"/admin/games/report/{Report.objects.get().pk}/change/"
    page = moderator.get(path).text
    assert (page.count("&lt;b&gt;rude"), "elsewhere" in page, "forged" in page) == (1, False, False)
    moderator.post(path, {"status": "upheld", "initial-status": "open"})
    moderator.post(path, {"status": "open", "initial-status": "open"})  # from an older page
    assert Report.objects.get().status == "upheld"
    assert "upheld your report of bob" in ann.get("/rules/maze/").text
    assert not bob.player.notices.exists()


def test_only_people_at_the_match_can_be_reported_and_not_too_often(ann, bob, settings):
    settings.LIMITS = settings.LIMITS | {"reports": 1}
    match, cat = finish(ann.player, bob.player, game="mall"), visitor(account("cat"))
    assert {report(ann, match, name).status_code for name in ("cat", "ann", "nobody")} == {404}
    say(match, cat, "from the stands")
    assert [report(ann, match, name).status_code for name in ("cat", "cat", "bob")] == [
        302,
        302,
        429,
    ]
    assert Report.objects.get().accused == cat.player


def test_ties_and_reports_are_exported_to_their_maker_and_deleted_with_either_side(ann, bob):
    match = finish(ann.player, bob.player, game="mall")
    say(match, bob, "rude")
    press(bob, "follow", "ann")
    report(ann, match, "bob", note="Twice", block="on")
    anns, bobs = (each.get("/accounts/data/history.json").json() for each in (ann, bob))
    assert (anns["blocks"][0]["name"], anns["reports"][0]["note"]) == ("bob", "Twice")
    assert (bobs["follows"][0]["name"], bobs["blocks"], bobs["reports"]) == ("ann", [], [])
    bob.post("/accounts/delete/", {"password": PASSWORD, "sure": "on", "whose": "bob"})
    assert not any(model.objects.exists() for model in (Follow, Block, Report, ReportedLine))


def test_a_guest_who_logs_in_keeps_their_follows_and_sheds_no_block_or_report(ann, bob):
    guest = visitor(Player.objects.create_guest("Bobby"))
    match = finish(ann.player, guest.player, game="mall")
    assert "Bobby" in ann.get("/accounts/friends/").text  # as somebody lately played with
    say(match, guest, "rude")
    for name in ("ann", "bob"):
        press(guest, "follow", name)
    report(ann, match, guest.player.username, block="on")
    ann.post("/accounts/muted/", {"mute": guest.player.username})
    guest.post("/accounts/login/", {"username": "bob", "password": PASSWORD})
    assert Mute.objects.get().speaker == ChatLine.objects.get().author == bob.player
    assert relationships.followed_ids(bob.player) == {ann.player.pk}
    assert relationships.blocked_ids(ann.player.pk) == {bob.player.pk}
    assert Report.objects.get().accused == ReportedLine.objects.get().author == bob.player
