"""The socket messages, by direction. Events are in `games.matches.fold`: they are also the log."""

from collections.abc import Sequence
from typing import Annotated, Any, Final

import msgspec
from django.utils import translation
from msgspec import Meta, Struct

from games.rules import commands
from games.rules.commands import Refusal

MAX_ID_LENGTH: Final = 36
CommandId = Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)]

# Close codes. Daphne takes only 1000 and 3000 to 4999.
CLOSE_SIGNED_OUT: Final = 4401
CLOSE_TOO_SLOW: Final = 4408
CLOSE_TOO_MANY: Final = 4409
CLOSE_FLOOD: Final = 4429
CLOSE_TRY_AGAIN: Final = 4503


# From the client. A command's `seen` is the last `seq` that its sender received.


class Act(commands.Act, frozen=True, kw_only=True, tag="act"):
    id: CommandId
    seen: int | None = None


class Signal(commands.Signal, frozen=True, kw_only=True, tag="signal"):
    id: CommandId
    seen: int | None = None


class ReturnPawn(commands.ReturnPawn, frozen=True, kw_only=True, tag="return_pawn"):
    id: CommandId
    seen: int | None = None


class Leave(commands.Leave, frozen=True, kw_only=True, tag="leave"):
    id: CommandId
    seen: int | None = None


class Vote(commands.Vote, frozen=True, kw_only=True, tag="vote"):
    id: CommandId
    seen: int | None = None


class TurnCard(commands.TurnCard, frozen=True, kw_only=True, tag="turn_card"):
    id: CommandId
    seen: int | None = None


class AskWay(commands.AskWay, frozen=True, kw_only=True, tag="ask_way"):
    id: CommandId
    seen: int | None = None


class Say(Struct, frozen=True, tag="chat"):
    id: CommandId
    text: str


class Point(Struct, frozen=True, tag="point"):
    id: CommandId
    at: tuple[int, int]


class Aim(Struct, frozen=True, tag="aim"):
    """What the sender is about to do. With no `act`, they have thought better of it."""

    id: CommandId
    act: commands.Act | None = None


class Sync(Struct, frozen=True, tag="sync"):
    pass


class Heartbeat(Struct, frozen=True, tag="heartbeat"):
    """Goes both ways. In a match, the answer carries the match's time and last `seq`."""

    now: int | None = None
    seq: int | None = None


class Pulse(Heartbeat, frozen=True, tag="heartbeat"):
    """A client's heartbeat. If it says when the next will come, silence counts as absence."""

    again_ms: Annotated[int, Meta(ge=500, le=60_000)] | None = None


CommandMessage = Act | Signal | ReturnPawn | Leave | Vote | TurnCard | AskWay
MatchMessage = CommandMessage | Point | Aim | Sync
ClientMessage = MatchMessage | Say | Pulse


# From the server.


class Snapshot(Struct, tag="snapshot"):
    seq: int
    seat: int | None
    players: list[dict[str, Any]]
    state: dict[str, Any]
    away: Sequence[int] = ()


class Away(Struct, tag="away"):
    seats: Sequence[int]


class Players(Struct, tag="players"):
    """Somebody else sits in a seat, or has another name."""

    players: list[dict[str, Any]]


class Notice(Struct, tag="notice"):
    """The site has something to tell this player."""


class InQueue(Struct, tag="queue"):
    """The answer of `GET queue/`."""

    status: str
    game: str | None
    match: str | None
    waiting: int
    starts_in_ms: int | None


class Rejected(Struct, tag="rejected"):
    id: str | None
    code: str
    message: str


class Chat(Struct, tag="chat"):
    line: int  # rises with each line, so that a client can drop one it has
    id: str | None  # the sender's command id; null in the history
    name: str
    text: str
    spectator: bool
    player: str = ""  # the sender's unique name, as in `players/NAME/`


class Pointed(Struct, tag="pointed"):
    id: str
    seat: int
    at: tuple[int, int]


class Aimed(Struct, tag="aimed"):
    id: str
    seat: int
    act: commands.Act | None


class Changed(Struct, tag="changed"):
    """The lobby, or the list of lobbies, is worth fetching again."""


class NextMatch(Struct, tag="next_match"):
    match: str


class Result(Struct, tag="result"):
    """A solo run's result panel, for a page that has asked for it."""

    html: str


class Stalled(Struct, tag="stalled"):
    """The database cannot be reached. Commands wait, and are answered when it is back."""

    stalled: bool


ServerMessage = (
    Snapshot
    | Away
    | Players
    | Rejected
    | Chat
    | Pointed
    | Aimed
    | Changed
    | NextMatch
    | Result
    | Stalled
    | Heartbeat
    | Notice
    | InQueue
)


class _Addressed(Struct):
    id: CommandId | None = None


_decode_message = msgspec.json.Decoder(ClientMessage).decode
_decode_id = msgspec.json.Decoder(_Addressed).decode
_UNREADABLE: Final = (msgspec.DecodeError, RecursionError, UnicodeError)


def decode(frame: str | None) -> ClientMessage | Rejected:
    """A frame's message, or the answer to one that is malformed. None stands for a binary frame."""
    if frame is None:
        return Rejected(None, "malformed", "Send JSON in text frames.")
    try:
        message: ClientMessage = _decode_message(frame)
    except _UNREADABLE as error:
        return Rejected(id_in(frame), "malformed", str(error)[:200])
    return message


def id_in(frame: str | None) -> str | None:
    """The id of a frame that will not be handled, if it has a good one."""
    try:
        return _decode_id(frame or "").id
    except _UNREADABLE:
        return None


def encode(message: ServerMessage) -> str:
    return msgspec.json.encode(message).decode()


def rejection(command_id: str | None, refusal: Refusal, language: str | None = None) -> str:
    """`language` is the socket's. Without one, the message is in English."""
    with translation.override(language):
        return encode(Rejected(command_id, refusal.code, refusal.message(translation.gettext)))
