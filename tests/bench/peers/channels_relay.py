"""A relay as the Channels tutorial would write it. `RELAY_REDIS_URL` picks the layer."""

import os

import django
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

layer = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if url := os.environ.get("RELAY_REDIS_URL"):
    # Without these two, redis-py drops idle sockets and refuses more than 100 connections.
    host = {"address": url, "socket_timeout": None, "max_connections": 10_000}
    layer = {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": [host]}}
settings.configure(CHANNEL_LAYERS={"default": layer})
django.setup()


class Relay(AsyncWebsocketConsumer):
    async def connect(self):
        self.room = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.room, self.channel_name)
        await self.accept()
        await self.send("ready")

    async def disconnect(self, code):
        await self.channel_layer.group_discard(self.room, self.channel_name)

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send(self.room, {"type": "relay", "text": text_data})

    async def relay(self, message):
        await self.send(message["text"])


application = Relay.as_asgi()
