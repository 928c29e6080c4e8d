"""Where people meet."""

from django.urls import path

from frontend.views import campaign, home, lobbies

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.quick_start, name="quick-start"),
    path("campaign/", campaign.campaign, name="campaign"),
    path("lobbies/", lobbies.lobby_list, name="lobbies"),
    path("lobbies/<str:code>/", lobbies.lobby_page, name="lobby"),
    path("lobbies/<str:code>/do/", lobbies.lobby_action, name="lobby-action"),
]
