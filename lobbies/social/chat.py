"""Stores chat, and decides who may write and who may read."""

import json
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext_noop as _

from games.accounts import relationships
from games.matches import log
from games.models import Match, Player, Seat
from games.rules.commands import Refusal
from games.rules.engine import EVERYBODY_HERE, Status
from lobbies import protocol
from lobbies.models import MAX_CHAT_LENGTH, ChatLine, Lobby, Mute, Party, topics
from lobbies.tables import access

HISTORY_LINES: Final = 50
# These stand for a player's id: on a socket with no credentials, and on one whose name nobody.
STRANGER: Final = 0
NOBODY: Final = -1
# These could turn the rest of a chat panel, or a log, back to front.
DIRECTION_OVERRIDES: Final = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
SHUT_OUT: Final = Refusal("not_your_action", _("You cannot write here."))


class Posted(NamedTuple):
    frame: str
    kept_from: list[int]  # the players who must not get it
    is_resend: bool = False  # then only its sender gets it again
    only_for: Sequence[int] = ()  # if there are any, nobody else gets it


def clean_line(text: str) -> str | Refusal:
    """One line of plain text."""
    kept = (c for c in " ".join(text.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
    line = "".join(char for char in kept if char not in DIRECTION_OVERRIDES).strip()
    if not 0 < len(line) <= MAX_CHAT_LENGTH:
        return Refusal("malformed", _("Write from 1 to %s characters."), str(MAX_CHAT_LENGTH))
    return line


def _post(
    topic: str, circle: access.ChatCircle, author: Player, say: protocol.Say, kept_from: str | None
) -> Posted | Refusal:
    """`kept_from` is the match whose players must not read the line."""
    if not circle.includes(author):
        return SHUT_OUT
    line, is_new = ChatLine.objects.get_or_create(
        **_identity(topic, author, say), defaults={"kept_from_id": kept_from}
    )
    if not is_new:
        return Posted(_frame(line, say.id), [], is_resend=True)
    seats = Seat.objects.filter(match=kept_from).exclude(player=None) if kept_from else []
    players = [seat.player_id for seat in seats if seat.player_id]
    muters = Mute.objects.filter(speaker=author).values_list("listener", flat=True)
    deaf = [NOBODY, *players, *muters, *relationships.blocker_ids(author.pk), *circle.without]
    if circle.without:  # or logging out would undo a removal
        deaf.append(STRANGER)
    return Posted(_frame(line, say.id), deaf, only_for=circle.only or ())


def already_posted(topic: str, author: Player, say: protocol.Say) -> Posted | None:
    line = ChatLine.objects.filter(**_identity(topic, author, say)).first()
    return Posted(_frame(line, say.id), [], is_resend=True) if line else None


def _identity(topic: str, author: Player, say: protocol.Say) -> dict[str, Any]:
    """The text counts too, since a program may number its commands afresh on each socket."""
    return {"topic": topic, "author": author, "text": say.text, "command_id": json.dumps(say.id)}


def post_in_match(
    match_id: str, author: Player, say: protocol.Say, kept_from: str | None
) -> Posted | Refusal:
    gathering = access.gathering_of(match_id)
    if isinstance(gathering, Party) and not gathering.has_chat:
        return Refusal("silence", _("The host has turned chat off."))
    circle = access.match_chat_circle(match_id, gathering)
    return _post(topics.match(match_id), circle, author, say, kept_from)


def post_in_lobby(lobby_id: int, author: Player, say: protocol.Say) -> Posted | Refusal:
    """A match's silence holds in its lobby too."""
    lobby = Lobby.objects.filter(pk=lobby_id).select_related("match").first()
    if lobby is None:
        return SHUT_OUT
    match, kept_from = lobby.running_match, None
    if match and match.current_status is Status.PLAYING:
        if not match.seats.filter(player=author).exists():
            kept_from = match.id
        elif refusal := _refuse_player(match, say.text):
            return refusal
    return _post(lobby.topic, access.chat_circle(lobby), author, say, kept_from)


def _refuse_player(match: Match, text: str) -> Refusal | None:
    fold = log.load(match)
    state, engine = fold.state, fold.engine
    # The countdown may have run out with no room open to store that.
    start = state.status is Status.COUNTDOWN and engine.tick(state, fold.now(), EVERYBODY_HERE)
    if start:
        state = engine.apply(state, start)
    return engine.refuse_chat(state, text)


def lobby_history(lobby: Lobby, reader: Player | None) -> list[str]:
    return _history(lobby.topic, access.chat_circle(lobby), reader)


def match_history(match_id: str, reader: Player | None) -> list[str]:
    circle = access.match_chat_circle(match_id, access.gathering_of(match_id))
    return _history(topics.match(match_id), circle, reader)


def _history(topic: str, circle: access.ChatCircle, reader: Player | None) -> list[str]:
    if reader is None or not circle.includes(reader):
        return []
    lines = ChatLine.objects.filter(topic=topic)
    if not lines.exists():  # most matches are silent, and the filters below are slow to build
        return []
    playing = Seat.objects.filter(player=reader, status=Status.PLAYING).values("match")
    lines = lines.select_related("author").exclude(kept_from__in=playing)
    lines = lines.exclude(author__in=Mute.objects.filter(listener=reader).values("speaker"))
    lines = lines.exclude(author__in=relationships.blocked_ids(reader.pk))
    return [_frame(line, None) for line in reversed(lines.order_by("-pk")[:HISTORY_LINES])]


def _frame(line: ChatLine, command_id: str | None) -> str:
    author, spectator = line.author, line.kept_from_id is not None
    return protocol.encode(
        protocol.Chat(line.pk, command_id, author.name, line.text, spectator, author.username)
    )


def move_chat(guest: Player, account: Player) -> None:
    """For a guest who logs in: what they wrote can still be reported, and mutes still hold."""
    with suppress(IntegrityError), transaction.atomic():  # both sent one line under one id
        ChatLine.objects.filter(author=guest).update(author=account)
    pairs = Mute.objects.filter(Q(listener=guest) | Q(speaker=guest))
    for pair in pairs.values_list("listener", "speaker"):
        listener, speaker = (account.pk if end == guest.pk else end for end in pair)
        if listener != speaker:
            Mute.objects.get_or_create(listener_id=listener, speaker_id=speaker)
