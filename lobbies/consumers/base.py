"""What every socket has: a known visitor, a topic, budgets and chat."""

import logging
from collections.abc import Callable
from functools import cached_property
from typing import Any, Final, TypeVar, cast

from channels.exceptions import StopConsumer
from django.conf import settings
from django.db import Error
from django.http import QueryDict
from django.utils.translation import gettext_noop as _
from msgspec.structs import replace

from games.accounts import languages, storage
from games.accounts.limits import network_of
from games.models import Player
from games.rules.commands import Refusal
from lobbies import protocol
from lobbies.consumers.frames import FrameConsumer
from lobbies.live import metrics
from lobbies.live.batches import Batches, LineFullError
from lobbies.live.bus import News, bus
from lobbies.live.credentials import Credentials, identify, read_credentials
from lobbies.live.database_threads import background_db
from lobbies.live.leases import leases
from lobbies.live.quota import quota
from lobbies.live.signed_in import signed_in
from lobbies.live.tasks import spawn
from lobbies.live.token_bucket import TokenBucket
from lobbies.parties import site_access
from lobbies.social import chat

logger = logging.getLogger(__name__)

T = TypeVar("T")

BURST_S: Final = 4
ROW_BYTES: Final = 300  # of a visit or a chat line, without its text
NOT_SENT: Final = Refusal("rate_limited", _("That could not be sent. Try again in a moment."))
TOO_FAST: Final = Refusal("rate_limited", _("Too fast. Wait a moment."))


_handshakes: Batches[Callable[[], Any], Any] = Batches(
    lambda lookups: [look_up() for look_up in lookups], size=32
)


class LiveConsumer(FrameConsumer):
    player: Player | None = None
    credentials = Credentials()
    topic: str
    _is_admitted = False
    _login: Player | None = None  # whom the credentials name, also on a screen
    _attended: str | None = None
    _holder: str | None = None  # whose quota this socket counts against

    def __init__(self) -> None:
        super().__init__()
        rate = settings.SOCKET_MESSAGES_PER_SECOND
        self._messages = TokenBucket(rate, rate * BURST_S)
        self._refusals = TokenBucket(5, 200)  # a client that ignores this many is closed
        self._chat = TokenBucket(1, 10)
        self._held_news: list[str] | None = []  # until the socket is open

    # For subclasses.

    async def find(self) -> bool:
        """Finds what the path names and sets `topic`. False refuses the handshake."""
        raise NotImplementedError

    async def open(self) -> None:
        raise NotImplementedError

    def release(self) -> None:
        """Undoes `open`, however far it got."""
        raise NotImplementedError

    async def handle(self, message: protocol.MatchMessage) -> None:
        refusal = Refusal("not_playing", _("This socket is not a match's."))
        self.refuse(getattr(message, "id", None), refusal)

    async def post(self, author: Player, say: protocol.Say) -> chat.Posted | Refusal:
        return Refusal("not_your_action", _("There is no chat here."))

    def heartbeat(self) -> protocol.Heartbeat:
        return protocol.Heartbeat()

    def expect_pulse(self, within_ms: int) -> None:
        """The client has promised its next heartbeat."""

    # The life of a socket.

    async def connect(self) -> None:
        is_known = await self._identify()
        if not is_known or not await self.find():
            await self.close()
            raise StopConsumer
        await self.accept()
        if not await self._take_quota():
            await self.close(protocol.CLOSE_TOO_MANY, "Too many sockets are open.")
            raise StopConsumer
        if self.player:
            if storage.wait_s(self._address):
                await self.close(protocol.CLOSE_FLOOD)
                raise StopConsumer
            self.charge(ROW_BYTES)
        if self._login:
            signed_in.add(self._login.pk, self)
        await self.open()
        held, self._held_news = self._held_news, None
        for frame in held or ():
            self.push(frame)

    async def _identify(self) -> bool:
        credentials = read_credentials(self.scope)
        if credentials is None:
            return False
        self.credentials = credentials
        if credentials != Credentials():
            await self.in_turn(self._look_up_login)
        else:
            self._is_admitted = site_access.admits(None, self.scope["path"])
        if credentials.token is not None and self._login is None:
            logger.warning("Refused a socket: its token is unknown or revoked")
            return False
        return self._is_admitted

    def _look_up_login(self) -> None:
        self._login = identify(self.credentials)
        self._is_admitted = site_access.admits(self._login, self.scope["path"])
        self.player = None if self.is_screen else self._login

    @cached_property
    def is_screen(self) -> bool:
        """A shared screen is nobody, whoever is logged in: it has no seat and no presence."""
        return "screen" in QueryDict(self.scope["query_string"])

    async def in_turn(self, work: Callable[[], T]) -> T:
        """Does a handshake's reading, in the line in which all handshakes wait."""
        return cast(T, await self.wait_in(_handshakes, work))

    async def wait_in(self, line: Batches[Any, T], question: Any) -> T:
        try:
            with self.dropped_if_client_goes():
                return await line.ask(question)
        except LineFullError:
            await self.accept()  # a refused handshake has no close code
            await self.close(protocol.CLOSE_TRY_AGAIN)
            raise StopConsumer from None

    async def _take_quota(self) -> bool:
        self._holder = f"player:{self.player.pk}" if self.player else self._address
        metrics.SOCKETS.inc()
        return await quota.take(self._holder, is_address=self.player is None)

    @cached_property
    def _address(self) -> str:
        address, _port = self.scope.get("client") or ("", 0)
        return network_of(address)

    def charge(self, size: int) -> None:
        """Counts bytes that were stored for this socket, and closes it if that is too much."""
        storage.charge(self._address, size)
        if storage.wait_s(self._address):
            self._outbox.close(protocol.CLOSE_FLOOD)

    async def attend(self) -> None:
        """Counts the visitor as present at this socket's topic."""
        if self.player:
            self._attended = self.topic
            leases.count_socket(self.topic, self.player.pk, +1)
            await leases.write()

    async def departed(self) -> None:
        await leases.write()

    def clean_up(self) -> None:
        self.release()
        if self._holder:
            quota.give_back(self._holder)
            metrics.SOCKETS.dec()
        if self._login:
            signed_in.remove(self._login.pk, self)
        if self.player and self._attended:
            leases.count_socket(self._attended, self.player.pk, -1)
            spawn(self.departed())

    async def check_credentials(self) -> None:
        if await background_db.run(identify, self.credentials) == self._login:
            return
        if not (
            self.is_screen and site_access.admits(None, self.scope["path"])
        ):  # it needed no login
            self._outbox.close(protocol.CLOSE_SIGNED_OUT)

    # Frames in.

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._outbox.is_closed:
            return
        if len(text_data or "") > settings.SOCKET_MAX_FRAME_BYTES:  # in fragments, under daphne
            self._outbox.close(protocol.CLOSE_FLOOD)
            return
        if not self._messages.spend():
            if self._refusals.spend():
                self.refuse(protocol.id_in(text_data), TOO_FAST)
            else:
                self._outbox.close(protocol.CLOSE_FLOOD)
            return
        match message := protocol.decode(text_data):
            case protocol.Rejected():
                self.push(protocol.encode(message))
            case protocol.Pulse():
                self.push(protocol.encode(self.heartbeat()))
                if message.again_ms:
                    self.expect_pulse(message.again_ms)
            case protocol.Say():
                try:
                    refusal = await self._say(message)
                except Error:  # a socket that was closed now could not be opened again
                    refusal = NOT_SENT
                if refusal:
                    self.refuse(message.id, refusal)
            case _:
                await self.handle(message)

    async def _say(self, say: protocol.Say) -> Refusal | None:
        if self.player is None:
            return Refusal("not_your_action", _("Log in, or join as a guest, to chat."))
        text = chat.clean_line(say.text)
        if isinstance(text, Refusal):
            return text
        if not self._chat.spend():
            return TOO_FAST
        say = replace(say, text=text)
        posted = await self.post(self.player, say)
        if isinstance(posted, Refusal):  # silence may have fallen since it was first sent
            earlier = await background_db.run(chat.already_posted, self.topic, self.player, say)
            if earlier is None:
                return posted
            posted = earlier
        if posted.is_resend:
            self.push(posted.frame)
        else:
            self.charge(ROW_BYTES + 2 * len(text.encode()))  # the text is in an index too
            bus.publish(self.topic, News(posted.frame, None, posted.kept_from, posted.only_for))
        return None

    # Frames out.

    def refuse(self, command_id: str | None, refusal: Refusal) -> None:
        self.push(protocol.rejection(command_id, refusal, self.language))

    @cached_property
    def language(self) -> str:
        return languages.of_socket(self.scope)

    def tell_player(self, frame: str) -> None:
        """Their news may come at any moment, but must not overtake a match's snapshot."""
        if self._held_news is None:
            self.push(frame)
        else:
            self._held_news.append(frame)

    def hear(self, news: News) -> None:
        # A banned player's cookie names nobody.
        nameless = chat.STRANGER if self.credentials == Credentials() else chat.NOBODY
        pk = self.player.pk if self.player else nameless
        if pk not in news.kept_from and (not news.only_for or pk in news.only_for):
            self.push(news.frame)
