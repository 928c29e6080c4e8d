from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from games.api import (
    accounts,
    daily,
    designs,
    errors,
    leaderboards,
    matches,
    players,
    ratings,
    statistics,
)
from games.matches.endings import shows_results

_router = SimpleRouter()
_router.register("layouts", designs.LayoutViewSet, basename="api-layout")
_router.register("tile-sets", designs.TileSetViewSet, basename="api-tile-set")

urlpatterns = [
    path("v1/accounts/", accounts.SignUpView.as_view()),
    path("v1/token/", accounts.TokenView.as_view()),
    path("v1/matches/", matches.MatchesView.as_view()),
    path("v1/matches/<slug:match_id>/", shows_results(matches.MatchView.as_view())),
    path("v1/matches/<slug:match_id>/events/", matches.MatchEventsView.as_view()),
    path("v1/matches/<slug:match_id>/replay/", matches.ReplayView.as_view()),
    path("v1/players/<str:name>/", shows_results(players.PlayerView.as_view())),
    path("v1/players/<str:name>/matches/", shows_results(players.HistoryView.as_view())),
    path("v1/players/<str:name>/rating/", shows_results(ratings.PlayerRatingView.as_view())),
    path("v1/ratings/", shows_results(ratings.RatingsView.as_view())),
    path("v1/leaderboards/<slug:game>/", shows_results(leaderboards.LeaderboardView.as_view())),
    path("v1/records/<slug:game>/", shows_results(leaderboards.RecordsView.as_view())),
    path("v1/daily/", shows_results(daily.DailyView.as_view())),
    path("v1/stats/", shows_results(players.SiteView.as_view())),
    path("v1/stats/days/", shows_results(statistics.DaysView.as_view())),
    path("v1/results/", shows_results(statistics.ResultsView.as_view())),
    path("v1/schema/", SpectacularJSONAPIView.as_view(), name="api-schema"),
    path("v1/", include(_router.urls)),
    re_path(r"^v1/[\s\S]*/\Z", errors.no_such_route),
]
