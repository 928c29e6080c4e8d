import pytest

from lobbies.models.codes import new_code, read_code


def test_codes_leave_out_what_is_easily_misread():
    assert not set("0O1IL") & set("".join(new_code() for _ in range(500)))


@pytest.mark.parametrize(
    "typed",
    [
        "k7m2qx",
        " K7M 2QX\n",
        "k7m-2qx.",
        "k 7 m 2 q x",
        "Ｋ７Ｍ２ＱＸ",
        "K٧M٢QX",
        "k۷m२qx",
        "K7M2QX。快来",
        "K7M2QX).See",
        "(http://127.0.0.1:8000/lobbies/K7M2QX/)",
        "#K7M\u200b2QX",
        "http://127.0.0.1:8000/lobbies/K7M2QX/?from=chat",
    ],
)
def test_a_code_is_read_however_a_person_types_it(typed):
    assert read_code(typed) == "K7M2QX"
