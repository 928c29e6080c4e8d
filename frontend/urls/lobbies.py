"""Where people meet."""

from django.urls import path, re_path

from frontend import links
from frontend.views import (
    campaign,
    home,
    lobbies,
    lobby_actions,
    parties,
    party_actions,
    queue,
    ratings,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("now/", home.right_now, name="right-now"),
    path("play/", home.quick_start, name="quick-start"),
    path("queue/", queue.queue, name="queue"),
    path("ratings/", ratings.board, name="ratings"),
    path("campaign/", campaign.campaign, name="campaign"),
    path("lobbies/", lobbies.lobby_list, name="lobbies"),
    path("lobbies/<str:code>/", lobbies.lobby_page, name="lobby"),
    path("lobbies/<str:code>/do/", lobby_actions.lobby_action, name="lobby-action"),
    path("matches/<slug:match_id>/next/", lobby_actions.ask_for_seat, name="ask-for-seat"),
    path("parties/", parties.new_party, name="parties"),
    path("parties/<str:code>/", parties.party_page, name="party"),
    path("parties/<str:code>/do/", party_actions.party_action, name="party-action"),
    path("parties/<str:code>/screen/", parties.screen, name="party-screen"),
    path("parties/<str:code>/controls/", parties.controls, name="party-controls"),
    path("parties/<str:code>/remote/<slug:key>/", parties.remote, name="party-remote"),
    path("parties/<str:code>/results/", parties.results, name="party-results"),
    path("parties/<str:code>/results.csv", parties.download, name="party-download"),
    path("parties/<str:code>/results.xlsx", parties.download, {"kind": "xlsx"}, "party-workbook"),
    re_path(links.WITH_SOMETHING_GLUED_ON, links.unglue),
]
