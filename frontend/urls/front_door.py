"""What is behind the home page's doors, and the site as an app."""

from django.urls import path

from frontend.views import about, app, home

urlpatterns = [
    path("play/maze/", home.maze_door, name="maze-door"),
    path("play/magic-maze/", home.magic_maze_door, name="magic-maze-door"),
    path("play/friends/", home.friends_door, name="friends-door"),
    path("about/", about.about, name="about"),
    path("privacy/", about.privacy, name="privacy"),
    path("robots.txt", about.robots),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker),
    path("offline/", app.offline, name="offline"),
    path("icons/<int:size>.png", app.icon, name="icon"),
    path("previews/<slug:scene>.png", app.preview, name="preview"),
    path("previews/escapes/<int:seconds>.png", app.escape_preview, name="escape-preview"),
]
