"""Forms for opening and setting up lobbies. How settings fit together is in `lobbies.options`."""

from typing import Any, Final

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from frontend.templatetags.durations import clock
from games import kinds
from games.models.content import designs_for
from games.models.match import PACE_CHOICES
from lobbies import options
from lobbies.models import STANDARD_CLOCK_S, Lobby

DESIGN_LABELS: Final = {"layout": _("Layout"), "tile_set": _("Tile set")}
CLOCK_CHOICES_S: Final = {STANDARD_CLOCK_S, 300, 600}


def game_menu() -> list[tuple[str, StrOrPromise]]:
    offered = [(kind.lobby, name) for name, kind in kinds.KINDS.items() if kind.lobby]
    return [(name, lobby.label) for lobby, name in sorted(offered, key=lambda o: o[0].position)]


def first_error(form: forms.Form) -> str | None:
    return next((str(errors[0]) for errors in form.errors.values()), None)


class NewLobbyForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=game_menu)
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
            levels = [(level, level) for level in lobby.kind.levels]
            self.fields["level"] = forms.TypedChoiceField(
                label=_("Level"), choices=levels, coerce=int
            )
        if (design := lobby.kind.design) and (published := designs_for(lobby.kind)).count() > 1:
            label = DESIGN_LABELS[design.column]
            self.fields[design.column] = forms.ModelChoiceField(
                published, label=label, empty_label=None
            )
        if any(seat.player_id is None for seat in lobby.seats.all()):
            self.fields["bot_pace"] = forms.ChoiceField(label=_("Bots’ pace"), choices=PACE_CHOICES)
        if lobby.has_custom_clock:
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
