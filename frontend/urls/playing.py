"""Matches, learning to play them, and their results."""

from django.urls import path
from django.views.generic import TemplateView

from frontend.views import (
    daily,
    leaderboards,
    matches,
    maze,
    players,
    replays,
    rules,
    screens,
    statistics,
    tutorial,
)

urlpatterns = [
    path("maze/", maze.maze, name="maze"),
    path("sprint/", maze.sprint, name="sprint"),
    path("daily/", daily.daily_maze, name="daily"),
    path("matches/<slug:match_id>/", matches.match_page, name="match"),
    path("matches/<slug:match_id>/result/", matches.result, name="match-result"),
    path("matches/<slug:match_id>/replay/", replays.replay_page, name="replay"),
    path("matches/<slug:match_id>/challenge/", maze.challenge, name="challenge"),
    path("lobbies/<str:code>/screen/", screens.lobby_screen, name="lobby-screen"),
    path("tutorial/", tutorial.lessons, name="tutorial"),
    path("tutorial/<slug:match_id>/", tutorial.lesson, name="lesson"),
    path("rules/maze/", rules.maze, name="rules-maze"),
    path("rules/magic-maze/", rules.magic_maze, name="rules-magic-maze"),
    path("leaderboards/", leaderboards.leaderboards, name="leaderboards"),
    path("records/", leaderboards.records, name="records"),
    path("winners/", leaderboards.past_winners, name="winners"),
    path("leaderboards/play/", leaderboards.start, name="board-start"),
    path("stats/", statistics.statistics, name="statistics"),
    path("players/<str:name>/", players.profile, name="player"),
    path(
        "api/docs/", TemplateView.as_view(template_name="frontend/api_docs.html"), name="api-docs"
    ),
]
