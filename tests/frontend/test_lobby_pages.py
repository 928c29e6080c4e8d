import re
from urllib.parse import quote

import pytest

from games.bots.team import suggest
from games.models import Match
from lobbies.lobby import actions
from lobbies.models import Lobby
from tests.lobbies.tables import connect, lobby_of, run_out, seated
from tests.support.forms import forms_in
from tests.support.results import play


def hidden_fields(html):
    return dict(re.findall(r'"hidden" name="(\S+)"(?: value="(.*?)")?', html))


@pytest.mark.parametrize(
    "glue", [")", ".", ").", "!?", "_", "。快来", "、", "،", "»", "।", "에서", "%29"]
)
@pytest.mark.parametrize("slash", ["/", ""])
def test_an_invite_link_opens_with_anything_glued_on(cast, client, glue, slash):
    lobby = lobby_of(cast, "ann")
    answer = client.get(f"/lobbies/{lobby.code}{slash}{quote(glue, safe='%')}", follow=True)
    assert answer.redirect_chain[-1][0].rstrip(".") == lobby.get_absolute_url()


def test_every_page_leads_back_to_the_lobby_and_then_to_its_match(cast, client):
    lobby = lobby_of(cast, "ann ben")
    client.force_login(cast["ben"])

    def ways_back():
        pages = ("/", "/leaderboards/", "/rules/maze/", "/accounts/")
        return {(*re.findall(r'href="(\S+)">Back to it', client.get(page).text),) for page in pages}

    assert ways_back() == {(lobby.get_absolute_url(),)}
    assert "Back to it" not in client.get(lobby.get_absolute_url()).text
    match = actions.start(lobby, cast["ann"])
    assert ways_back() == {(match.get_absolute_url(),)}
    actions.leave(lobby, cast["ben"])
    assert ways_back() == {()}


def test_an_old_settings_page_changes_only_what_was_touched_on_it(cast, client):
    lobby = lobby_of(cast, "ann", game="tabletop")
    client.force_login(cast["ann"])
    shown = hidden_fields(client.get(lobby.get_absolute_url()).text)
    assert (shown["initial-level"], shown["initial-clock_seconds"]) == ("1", "180")
    untouched = {name.removeprefix("initial-"): value for name, value in shown.items()}
    actions.configure(lobby, cast["ann"], {"level": 3, "clock_seconds": 600})
    client.post(f"/lobbies/{lobby.code}/do/", shown | untouched | {"private": "on"})
    lobby.refresh_from_db()
    assert (lobby.private, lobby.level, lobby.clock_seconds) == (True, 3, 600)


def test_a_form_that_does_not_say_what_it_showed_changes_what_differs(cast, client):
    lobby = lobby_of(cast, "ann", game="tabletop")
    client.force_login(cast["ann"])
    client.post(f"/lobbies/{lobby.code}/do/", {"game": "tabletop", "level": 3})
    assert Lobby.objects.get().level == 3


def test_buttons_that_are_pressed_twice_act_once(cast, client):
    lobby = lobby_of(cast, "ann")
    client.force_login(cast["ann"])
    for button in ("add_bot:1", "start"):
        form = {"do": button, "after": ""}
        first, second = (client.post(f"/lobbies/{lobby.code}/do/", form) for _ in range(2))
        assert first["Location"] == second["Location"]
    assert seated(lobby) == ["ann", "bot"]
    assert second["Location"] == Match.objects.get().get_absolute_url()


def test_a_result_shows_who_is_in_and_the_rematch_takes_new_settings(cast, client):
    lobby = lobby_of(cast, "ann ben cat", game="tabletop")
    match = run_out(actions.start(lobby, cast["ann"]))
    connect(match, cast["ben"])
    connect(match, cast["cat"], here=False)
    client.force_login(cast["ann"])
    panel = client.get(f"/matches/{match.id}/result/").text
    assert "in ann, ben gone cat" in " ".join(re.sub("<.*?>", "", panel).split())
    form = {"after": match.id, "do": "start", "game": "tabletop", "level": 4, "initial-level": 1}
    client.post(f"/lobbies/{lobby.code}/do/", form)
    rematch = Lobby.objects.get().running_match
    assert (rematch.level, rematch.seats.count()) == (4, 2)


@pytest.mark.parametrize("link", ["the lobby's", "the running match's"])
def test_a_friend_who_watched_a_private_match_gets_a_seat_and_a_name(cast, client, link):
    lobby = lobby_of(cast, "ann", private=True)
    match = actions.start(lobby, cast["ann"])
    client.get((lobby if link == "the lobby's" else match).get_absolute_url())
    run_out(match)
    assert "Play the next game" in client.get(f"/matches/{match.id}/result/").text
    refused = client.post(f"/matches/{match.id}/next/", {"name": "ANN"}, follow=True)
    assert 'value="ANN"' in refused.text
    client.post(f"/matches/{match.id}/next/", {"name": "Zoë"})
    assert [seat.name for seat in actions.start(lobby, cast["ann"]).seats.all()] == ["ann", "Zoë"]


def test_the_id_of_a_private_match_that_is_over_opens_no_lobby(cast, client):
    lobby = lobby_of(cast, "ann", private=True)
    match = run_out(actions.start(lobby, cast["ann"]))
    client.get(lobby_of(cast, "ben", private=True).get_absolute_url())
    client.get(match.get_absolute_url())
    panel = client.get(f"/matches/{match.id}/result/").text
    assert lobby.code not in panel
    assert "Play the next game" not in panel
    assert client.post(f"/matches/{match.id}/next/").status_code == 404


@pytest.mark.parametrize(("button", "level"), [("again", 1), ("next_level:2", 2), ("start", 1)])
def test_every_button_of_a_result_takes_the_chosen_settings(cast, client, button, level):
    lobby = lobby_of(cast, "ann", game="tabletop", difficulty="hard")
    actions.add_bots(lobby, cast["ann"])
    match = run_out(actions.start(lobby, cast["ann"]))
    client.force_login(cast["ann"])
    panel = client.get(f"/matches/{match.id}/result/").text
    assert "Bots: Hard" in panel
    form = forms_in(panel)[-1].fields | {"do": button, "difficulty": "easy"}
    for _tap in range(2):
        answer = client.post(f"/lobbies/{lobby.code}/do/", form)
        started = Lobby.objects.get().running_match
        assert answer["Location"] == started.get_absolute_url()
    assert (started.difficulty, started.level) == ("easy", level)


def test_a_page_whose_settings_were_changed_elsewhere_starts_nothing(cast, client):
    lobby = lobby_of(cast, "ann")
    client.force_login(cast["ann"])
    [form] = [
        each for each in forms_in(client.get(lobby.get_absolute_url()).text) if "start" in each
    ]
    actions.configure(lobby, cast["ann"], {"clock_seconds": 600})
    answer = client.post(form.action, form.fields | {"do": "start"}, follow=True)
    assert "The settings have changed." in answer.text
    assert not Match.objects.exists()


def test_a_replay_keeps_its_reader_at_the_table(cast, client):
    lobby = lobby_of(cast, "ann ben")
    match = run_out(actions.start(lobby, cast["ann"]))
    client.force_login(cast["ben"])
    for page in ("replay", "people"):
        text = client.get(f"/matches/{match.id}/{page}/").text
        assert f'data-table="lobbies/{lobby.code}"' in text


def test_who_left_a_match_is_not_offered_the_way_back_to_it(cast, client):
    lobby = lobby_of(cast, "ann ben")
    actions.start(lobby, cast["ann"])
    client.force_login(cast["ben"])
    assert "Back to the match" in client.get(lobby.get_absolute_url()).text
    actions.leave(lobby, cast["ben"])
    actions.join(lobby, cast["ben"], ready=True)
    assert "Back to the match" not in client.get(lobby.get_absolute_url()).text


def test_the_difficulty_is_remembered(db, client):
    client.post("/play/", {"game": "classic", "difficulty": "hard"})
    assert 'value="hard" checked' in client.get("/campaign/").text
    client.post("/queue/", {"game": "mall"})
    assert [match.difficulty for match in Match.objects.all()] == ["hard", "hard"]


def test_a_match_that_was_won_after_its_first_player_left_is_a_win_to_watchers(cast, client):
    lobby = lobby_of(cast, "ann ben")
    match = actions.start(lobby, cast["ann"])
    actions.leave(lobby, cast["ann"])
    assert play(match, suggest).status == "won"
    for page in ("result", "replay"):
        text = client.get(f"/matches/{match.id}/{page}/").text
        assert "Abandoned" not in text
        assert "ann, then a bot" in text
