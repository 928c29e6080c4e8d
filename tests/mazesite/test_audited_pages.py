"""No page gets past the accessibility checks of tests/browser/test_accessibility.py."""

import re

from django.urls import resolve

from frontend.links import WITH_SOMETHING_GLUED_ON
from tests.mazesite.test_permissions import all_routes
from tests.support.audited_pages import IN_PLAY, PAGES, WAITING

EXEMPT = {
    "data": r"api/v1/.*|healthz|readyz|metrics|.*\.(csv|xlsx|js)|accounts/data/history.*",
    "for the app, link previews and search engines": r".*\.(png|webmanifest|txt)",
    "buttons": r"play/|language/|.*/(do|next|revoke|invite|judge)/|parties/.*/remote/.*"
    r"|workshop/trials/.*|leaderboards/play/",
    "parts of pages": r"now/|matches/.*/result/",
    "a redirect": re.escape(WITH_SOMETHING_GLUED_ON.removeprefix("^")),
    "ways in, which only redirect": r"accounts/(join|login/provider)/.*",
    "the same page as for adding an app": r"accounts/login/code/",
    "the same form as for a new one": r"admin/games/invitationlink/<path:object_id>/change/",
    "the editor's requests": r"(admin/games|workshop/make)/\w+/(<int:pk>/)?"
    r"(picture|check|save|copy|drawing|export|solo|schema|playtest|generate)/",
    "Django's own": r"admin/((logout|password_change|autocomplete|jsi18n|auth|r)/|\(\?P).*"
    r"|admin/.*/(history|delete|password|<path:object_id>)/"
    r"|admin/games/player/add/|admin/lobbies/\w+/<path:object_id>/change/",
    "the same as for a maze": r"workshop/malls/.*/report/",
    "the same form as for a ban": r"admin/lobbies/\w+/ask/",
    "shut to everybody": r"admin/(games/(match|report)|lobbies/(lobby|party|closure))/add/",
}


def test_every_route_is_audited_or_has_a_reason_not_to_be():
    paths = {IN_PLAY, WAITING}.union(*PAGES.values()) - {"/nowhere/"}
    audited = {resolve(re.sub(r"{\w+}", "1", path.partition("?")[0])).route for path in paths}
    exempt = re.compile("|".join(EXEMPT.values()))
    missing = {route for route in all_routes() if not exempt.fullmatch(route)} - audited
    assert not missing, "Add these to tests/support/audited_pages.py."
