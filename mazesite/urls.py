from django.contrib import admin
from django.urls import include, path

from frontend.admin import home
from frontend.views import languages
from mazesite import health

urlpatterns = [
    path("", include("frontend.urls")),
    path("language/", languages.switch, name="language"),
    path("language/<slug:version>/<slug:language>.js", languages.script_texts, name="script-texts"),
    path("api/v1/", include("lobbies.api")),
    path("api/", include("games.api.urls")),
    path("admin/", home.home),
    path("admin/fixes/", home.fixes, name="admin-fixes"),
    path("admin/", admin.site.urls),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", health.metrics),
]
