from django.urls import path
from django.views.generic import TemplateView

from frontend.views import (
    accounts,
    campaign,
    daily,
    home,
    leaderboards,
    lobbies,
    matches,
    mutes,
    my_data,
    players,
    replays,
    rules,
    tutorial,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.quick_start, name="quick-start"),
    path("maze/", matches.maze, name="maze"),
    path("matches/<slug:match_id>/", matches.match_page, name="match"),
    path("matches/<slug:match_id>/result/", matches.result, name="match-result"),
    path("tutorial/", tutorial.lessons, name="tutorial"),
    path("tutorial/<slug:match_id>/", tutorial.lesson, name="lesson"),
    path("rules/maze/", rules.maze, name="rules-maze"),
    path("rules/magic-maze/", rules.magic_maze, name="rules-magic-maze"),
    path("matches/<slug:match_id>/replay/", replays.replay_page, name="replay"),
    path("daily/", daily.daily_maze, name="daily"),
    path("leaderboards/", leaderboards.leaderboards, name="leaderboards"),
    path("records/", leaderboards.records, name="records"),
    path("players/<str:name>/", players.profile, name="player"),
    path("accounts/data/", my_data.my_data, name="my-data"),
    path("accounts/data/history.<slug:kind>", my_data.download, name="download"),
    path("accounts/tokens/", my_data.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", my_data.revoke_token, name="revoke-token"),
    path("accounts/delete/", my_data.delete_account, name="delete-account"),
    path(
        "api/docs/", TemplateView.as_view(template_name="frontend/api_docs.html"), name="api-docs"
    ),
    path("campaign/", campaign.campaign, name="campaign"),
    path("lobbies/", lobbies.lobby_list, name="lobbies"),
    path("lobbies/<str:code>/", lobbies.lobby_page, name="lobby"),
    path("lobbies/<str:code>/do/", lobbies.lobby_action, name="lobby-action"),
    path("accounts/", accounts.account, name="account"),
    path("accounts/muted/", mutes.mutes, name="mutes"),
    path("accounts/signup/", accounts.SignUpView.as_view(), name="signup"),
    path("accounts/login/", accounts.LoginView.as_view(), name="login"),
    path("accounts/logout/", accounts.LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.PasswordChangeView.as_view(), name="password-change"),
    path("accounts/reset/", accounts.PasswordResetView.as_view(), name="password-reset"),
    path(
        "accounts/reset/<uidb64>/<token>/", accounts.NewPasswordView.as_view(), name="new-password"
    ),
]
