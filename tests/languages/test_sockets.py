"""People at one table get the same events, and each their own refusals and lists."""

from tests.support.client import Socket


def test_a_refusal_is_in_the_sockets_language_and_an_event_is_the_same_for_all(site):
    ada, ben = site.sign_up(), site.sign_up()
    address = f"{site.socket_url}/ws/matches/{ada.start_match([ben], game='mall')}/"
    french_browser = {"Accept-Language": "fr-CA"}
    with (
        Socket(f"{address}?language=de", additional_headers=ada.headers | french_browser) as german,
        Socket(address, additional_headers=ben.headers | french_browser) as french,
    ):
        for socket in (german, french):
            socket.wait_for_start()
        refusals = [socket.ask("chat", text="Hi!") for socket in (german, french)]
        assert [(each["code"], each["message"]) for each in refusals] == [
            ("silence", "Jetzt wird nicht geredet."),
            ("silence", "On ne parle pas pour l\u2019instant."),
        ]
        german.send("signal", seat=1)
        assert german.expect(type="event") == french.expect(type="event")


def test_each_viewer_of_the_lobby_list_gets_rows_in_their_own_language(site):
    host, anybody = site.sign_up(), site.anonymous()
    with (
        anybody.open("/ws/lobbies/?language=de") as german,
        anybody.open("/ws/lobbies/?language=zh-hans") as chinese,
    ):
        code = host.post("lobbies/", game="mall")["code"]
        for viewer, seats in ((german, "1 von 8 Spielern"), (chinese, "1/8 位玩家")):
            while code not in (rows := viewer.expect(type="lobbies")["html"]):
                pass
            assert seats in rows[code]
