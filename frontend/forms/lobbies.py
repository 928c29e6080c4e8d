"""Forms for opening and setting up lobbies. How settings fit together is in `lobbies.options`."""

from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _

from frontend.templatetags.durations import clock
from games.models import Game, MazeLayout, TileSet
from games.models.match import PACE_CHOICES
from games.rules.magic_maze.catalogue import levels_of
from lobbies import options
from lobbies.models import STANDARD_CLOCK_S, Lobby

GAME_CHOICES: Final = [
    (Game.MALL.value, _("Mall (1–8 players)")),
    (Game.CLASSIC.value, _("Classic (4 players)")),
    (Game.TABLETOP.value, _("Tabletop campaign (1–8 players)")),
    (Game.RACE.value, _("Maze race (2–8 players)")),
]
CLOCK_CHOICES_S: Final = {STANDARD_CLOCK_S, 300, 600}


def first_error(form: forms.Form) -> str | None:
    return next((str(errors[0]) for errors in form.errors.values()), None)


class NewLobbyForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=GAME_CHOICES)
    level = forms.IntegerField(required=False, widget=forms.HiddenInput)
    private = forms.BooleanField(
        label=_("Private"), required=False, help_text=_("Only people with the link can join.")
    )


class QuickStartForm(NewLobbyForm):
    bots = forms.IntegerField(required=False, min_value=0, max_value=7)


class SettingsForm(forms.Form):
    """Offers only what applies to the lobby as it is."""

    game = NewLobbyForm.base_fields["game"]

    def __init__(self, lobby: Lobby, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(lobby, name) for name in options.NAMES})
        self.lobby = lobby
        if lobby.level:
            levels = [(rules.level, rules.level) for rules in levels_of(lobby.game)]
            self.fields["level"] = forms.TypedChoiceField(
                label=_("Level"), choices=levels, coerce=int
            )
        self._offer("tile_set", _("Tile set"), TileSet.objects.filter(ruleset=lobby.game))
        if lobby.rules is None:
            self._offer("layout", _("Layout"), MazeLayout.objects.all())
        if any(seat.player_id is None for seat in lobby.seats.all()):
            self.fields["bot_pace"] = forms.ChoiceField(label=_("Bots’ pace"), choices=PACE_CHOICES)
        if lobby.private and lobby.rules:
            lengths = sorted(CLOCK_CHOICES_S | {lobby.clock_seconds or STANDARD_CLOCK_S})
            self.fields["clock_seconds"] = forms.TypedChoiceField(
                label=_("Clock"),
                choices=[*((length, clock(length)) for length in lengths), ("", _("No clock"))],
                coerce=int,
                empty_value=None,
                required=False,
                help_text=_("Only matches with the 3:00 clock are ranked."),
            )
        self.fields["private"] = NewLobbyForm().fields["private"]

    def _offer(self, name: str, label: Any, designs: Any) -> None:
        published = designs.exclude(current=None)
        if published.count() > 1:
            self.fields[name] = forms.ModelChoiceField(published, label=label, empty_label=None)

    def changes(self) -> dict[str, Any]:
        """Only what the host changed. With a new game, the old game's settings are let go."""
        changed = {
            name: value
            for name, value in self.cleaned_data.items()
            if value != self.initial[name] and (name in self.data or name == "private")
        }
        if "game" in changed:
            return {
                name: changed[name] for name in changed.keys() & {"game", "private", "bot_pace"}
            }
        return changed
