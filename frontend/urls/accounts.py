"""A player's own account, and their dealings with other people."""

from django.urls import path

from frontend.views import (
    accounts,
    authenticator,
    friends,
    mutes,
    my_data,
    notices,
    openid_connect,
    reports,
)

urlpatterns = [
    path("accounts/", accounts.account, name="account"),
    path("accounts/data/", my_data.my_data, name="my-data"),
    path("accounts/data/history.<slug:kind>", my_data.download, name="download"),
    path("accounts/tokens/", my_data.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", my_data.revoke_token, name="revoke-token"),
    path("accounts/delete/", my_data.delete_account, name="delete-account"),
    path("accounts/notices/", notices.notice_list, name="notices"),
    path("accounts/friends/", friends.friends, name="friends"),
    path("lobbies/<str:code>/invite/", friends.invite, name="invite"),
    path("matches/<slug:match_id>/people/", reports.match_people, name="match-people"),
    path("matches/<slug:match_id>/people/<str:name>/report/", reports.report, name="report"),
    path("matches/<slug:match_id>/report/", reports.report_result, name="report-result"),
    path("accounts/muted/", mutes.mutes, name="mutes"),
    path("accounts/signup/", accounts.SignUpView.as_view(), name="signup"),
    path("accounts/login/", accounts.LoginView.as_view(), name="login"),
    path("accounts/login/code/", authenticator.second_step, name="login-code"),
    path("accounts/login/provider/", openid_connect.to_provider, name="provider"),
    path("accounts/login/provider/done/", openid_connect.from_provider, name="provider-done"),
    path("accounts/join/<slug:key>/", accounts.join, name="join"),
    path("accounts/authenticator/", authenticator.authenticator, name="authenticator"),
    path("accounts/sessions/", accounts.session_list, name="sessions"),
    path("accounts/logout/", accounts.LogoutView.as_view(), name="logout"),
    path("accounts/password/", accounts.PasswordChangeView.as_view(), name="password-change"),
    path("accounts/reset/", accounts.PasswordResetView.as_view(), name="password-reset"),
    path(
        "accounts/reset/<uidb64>/<token>/", accounts.NewPasswordView.as_view(), name="new-password"
    ),
]
