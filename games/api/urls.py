from django.urls import path

from games.api import accounts, matches

urlpatterns = [
    path("v1/accounts/", accounts.SignUpView.as_view()),
    path("v1/token/", accounts.TokenView.as_view()),
    path("v1/matches/", matches.MatchesView.as_view()),
    path("v1/matches/<slug:match_id>/", matches.MatchView.as_view()),
    path("v1/matches/<slug:match_id>/events/", matches.MatchEventsView.as_view()),
]
