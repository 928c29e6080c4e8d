"""Trying a drawing before it is published: alone, or by letting bots play it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from frontend.designs.editor import DrawingRequest, answer
from frontend.form_actions import whole_number
from games.accounts.limits import LimitReachedError
from games.designs.formats.text import RefusedError
from games.designs.playtest import runner
from games.designs.playtest.worker import Job
from games.designs.tile_sets import rules_at
from games.models import PlayTest


class SoloView(DrawingRequest):
    """A plain form posts here, into a new tab, so that the editor stays as it is."""

    def post(self, request: HttpRequest, pk: int) -> HttpResponse:
        level = whole_number(request.POST.get("level"))
        design = get_object_or_404(self.place.designs(), pk=pk)
        try:
            return redirect(self.workshop.start_trial(design, self.drawing(), self.player, level))
        except (RefusedError, LimitReachedError) as error:
            return self.page("refused.html", _("The match cannot start"), reason=str(error))


class PlayTestView(DrawingRequest):
    def post(self, request: HttpRequest) -> HttpResponse:
        tile_set = self.drawing()
        self.workshop.require_playable(tile_set)
        rules = rules_at(tile_set.ruleset, whole_number(request.POST.get("level")))
        players = whole_number(request.POST.get("players")) or 0
        if not rules.min_players <= players <= rules.max_players:
            cause = _("This game is for %(least)d to %(most)d players.")
            raise RefusedError(cause % {"least": rules.min_players, "most": rules.max_players})
        matches = whole_number(request.POST.get("matches")) or 0
        if not 1 <= matches <= runner.MAX_MATCHES:
            raise RefusedError(_("Ask for 1 to %(most)d matches.") % {"most": runner.MAX_MATCHES})
        self.place.spend("playtests")
        test = runner.start(Job(tile_set, rules.level, players, matches), self.player)
        return answer(**runner.progress(test))

    def get(self, request: HttpRequest) -> HttpResponse:
        """A designer has one play-test at a time."""
        test = PlayTest.objects.filter(designer=request.user.pk or 0).last()
        if test is None:
            raise RefusedError(_("No play-test is running."))
        return answer(**runner.progress(test))
