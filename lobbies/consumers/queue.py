"""`/ws/queue/`: keeps a player's ticket for as long as it is open."""

from lobbies.consumers.base import LiveConsumer
from lobbies.models import topics
from lobbies.queue.waiting_room import waiting_room


class QueueConsumer(LiveConsumer):
    topic = topics.QUEUE

    async def find(self) -> bool:
        return self.player is not None

    async def open(self) -> None:
        assert self.player
        waiting_room.add(self.push, self.player.pk)

    def release(self) -> None:
        waiting_room.remove(self.push)
