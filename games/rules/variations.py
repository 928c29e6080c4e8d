"""How a game describes the changes to its rules that a lobby may choose."""

from typing import Any, Literal, NamedTuple


class BadOptionError(ValueError):
    def __init__(self, option: str, text: str) -> None:
        super().__init__(f"{option}: {text}")
        self.option, self.text = option, text


class Choice(NamedTuple):
    value: str
    label: str


class Offer(NamedTuple):
    name: str
    label: str
    kind: Literal["flag", "one", "many"]  # true or false; one of the choices; a list of them
    choices: tuple[Choice, ...] = ()
    default: Any = False
