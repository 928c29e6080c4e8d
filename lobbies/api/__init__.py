"""The REST routes for playing together."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from lobbies.api.lobbies import LobbyViewSet
from lobbies.api.parties import PartyViewSet
from lobbies.api.queue import QueueView

_router = SimpleRouter()
_router.register("lobbies", LobbyViewSet, basename="api-lobby")
_router.register("parties", PartyViewSet, basename="api-party")
urlpatterns = [*_router.urls, path("queue/", QueueView.as_view(), name="api-queue")]
