import pytest
from django.core.exceptions import ValidationError

from games.accounts import guests, names
from games.bots.names import bot_name
from games.models import Player
from tests.support.client import PASSWORD

pytestmark = pytest.mark.django_db

RESERVED = ["admin", "ADMlN", "Аdmin", "admin_1", "Bot", "B0t", "bot-2", "Bot_Ada", "Guest-1234"]


def guest_called(name):
    guest = Player.objects.create_guest()
    guests.set_name(guest, name)
    guest.refresh_from_db()
    return guest


@pytest.mark.parametrize(
    "name",
    ["Seán O'Neil", "Seán O’Neil", "Anne-Marie Jr.", "محمد علي", "李 明", "Anna 🎉", "Botond"],
)
def test_a_guest_is_called_as_people_are(name):
    guest = guest_called(f"\u200f  {name.replace(' ', '   ')}\t")
    assert guest.name == name
    assert guest.username.startswith("Guest-")


def test_guests_share_a_name_which_a_table_can_tell():
    first, second = guest_called("Anna"), guest_called("АNNA")  # Cyrillic А
    assert first.username != second.username
    assert names.look_alike(first.name, second.name)
    assert not names.look_alike("Anna", "Anna B")


@pytest.mark.parametrize("name", ["", " ", "'", "<b>", "a\u202eb", "a\0", "a\ud800", "x" * 41])
def test_a_name_with_nothing_to_see_or_with_markup_is_refused(name):
    with pytest.raises(ValidationError):
        guests.clean_name(name)


@pytest.mark.parametrize("name", ["ann_lee", "Ann Lee", "Ann Iee", "ann_lee!", "Ann Lee ✔"])
def test_a_guest_cannot_pass_for_an_account(name):
    Player.objects.create_user("ann_lee")
    with pytest.raises(ValidationError, match="An account has that name"):
        guests.clean_name(name)


def test_nor_when_the_account_comes_later():
    guest = guest_called("Ann Lee")
    Player.objects.create_user("ann_lee")
    guest.refresh_from_db()
    assert guest.name == f"Ann Lee {guest.pk}"
    assert guest.name in str(guest.notices.get())


@pytest.mark.parametrize(
    "name", [*RESERVED, "Site Admin", "Former player", "guest 1234", *map(bot_name, range(12))]
)
def test_a_guest_cannot_pass_for_staff_or_a_stand_in(name):
    with pytest.raises(ValidationError, match="reserved"):
        guests.clean_name(name)


def test_nor_can_an_account(client):
    for name in [*RESERVED, *(bot_name(seat).replace(" ", "_") for seat in range(9))]:
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert "reserved" in client.post("/accounts/signup/", form).text, name
        answer = client.post("/api/v1/accounts/", {"username": name, "password": PASSWORD})
        assert "reserved" in answer.json()["fields"]["username"][0], name


def test_signing_up_offers_the_guests_name_and_drops_the_nickname(client):
    client.force_login(guest_called("Seán O'Neil"))
    assert 'value="Seán_ONeil"' in client.get("/accounts/signup/").text
    client.post(
        "/accounts/signup/", {"username": "sean", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert Player.objects.get().name == "sean"


@pytest.mark.parametrize("blank", "\u2800\u200d\u3164\ufe0f\ufffc\U00016fe4\U0001d159")
def test_a_character_that_shows_nothing_makes_no_new_name(blank):
    for typed in (f"Anna K{blank}", f"{blank} Anna K", f"Anna {blank} K", f"An{blank}na K"):
        assert names.look_alike(guests.clean_name(typed), "Anna K")


@pytest.mark.parametrize(
    "name",
    [
        *("Fuck you", "sh1t", "BigPenis", "bitch69", "S.H.I.T", "Arschloch", "puta", "傻逼"),
        *("قحبة", "fuckyou", "FUCKOFF", "xXfuckerXx", "dickhead", "suckmydick", "bigtits"),
        *("sh1tface", "sonofabitch", "kissmyass", "ilovep0rn", "duarschloch", "Mr cuntface"),
    ],
)
def test_a_plainly_rude_name_is_refused(name):
    with pytest.raises(ValidationError, match="friendlier"):
        guests.clean_name(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Scunthorpe", "Cassandra", "Hancock", "Dickens", "Dick Bruna", "Kshitij", "Yoshita"),
        *("Analía", "Ana L", "Titus", "Wang Dong", "Ana Pinto", "Concha", "Pau", "Semen", "Fanny"),
        *("Nazia", "Nazim", "Nigel", "Anusha", "Pornchai", "Phuc", "Nik", "Cu", "幹太", "جاد"),
        *("Dickson", "Yamashita", "Dickman", "Babitch", "Shittu", "Assunta", "Sexton", "Butt"),
        *("Butterworth", "Cockburn", "Penistone", "Lovelord", "Bigboy", "Snigger"),
    ],
)
def test_a_real_name_that_holds_a_rude_word_is_welcome(name):
    assert guests.clean_name(name) == name
