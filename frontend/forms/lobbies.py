"""Forms for lobbies and parties. How settings fit together is in `lobbies.tables.options`."""

import re
from collections.abc import Iterator
from typing import Any, Final, TypeVar

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from frontend.templatetags.durations import clock
from games import kinds
from games.kind_types import DesignChoice
from games.models import MazeLayout, TileSet
from games.models.design import lobby_options, menu_for
from games.models.match import DIFFICULTY_CHOICES
from games.rules.variations import Offer
from lobbies.models import STANDARD_CLOCK_S, Gathering
from lobbies.models.party import MAX_TITLE_LENGTH
from lobbies.parties import hosting
from lobbies.tables import options

DESIGN_LABELS: Final = {"layout": _("Maze"), "tile_set": _("Tiles")}
CLOCK_CHOICES_S: Final = {STANDARD_CLOCK_S, 300, 600}

FormT = TypeVar("FormT", bound=forms.Form)


def game_menu() -> list[tuple[str, StrOrPromise]]:
    offered = [(kind.lobby, name) for name, kind in kinds.KINDS.items() if kind.lobby]
    return [(name, lobby.label) for lobby, name in sorted(offered, key=lambda o: o[0].position)]


def first_error(form: forms.Form) -> str | None:
    return next((str(errors[0]) for errors in form.errors.values()), None)


def valid(form: FormT) -> FormT:
    if problem := first_error(form):
        raise ValidationError(problem)
    return form


class NewLobbyForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"), choices=game_menu)
    level = forms.IntegerField(required=False, widget=forms.HiddenInput)
    private = forms.BooleanField(
        label=_("Private"), required=False, help_text=_("Only people with the link can join.")
    )


class NewPartyForm(NewLobbyForm):
    name = forms.CharField(
        label=_("Name of the party"), max_length=MAX_TITLE_LENGTH, required=False
    )


class QuickStartForm(NewLobbyForm):
    bots = forms.IntegerField(required=False, min_value=0, max_value=7)


class DesignLinkField(forms.CharField):
    """Finds a design from its page's link or its play link, whatever is glued around that."""

    def clean(self, value: Any) -> MazeLayout | TileSet | None:
        link = super().clean(value)
        if not link:
            return None
        if found := re.search(r"(/mazes/|/malls/|layout=)([-\w]+)", link, re.ASCII):
            designs = TileSet.objects if found[1] == "/malls/" else MazeLayout.objects
            if design := designs.exclude(current=None).filter(slug=found[2]).first():
                return design
        raise ValidationError(_("That link leads to no maze or mall that can be played."))


class SettingsForm(forms.Form):
    """Offers only what applies to the lobby as it is.

    Each field comes back with the value that it showed, so that an old page changes only what
    was touched on it.
    """

    game = NewLobbyForm.base_fields["game"]
    switches: tuple[str, ...] = ("private",)  # settings that are no part of the game

    def __init__(self, lobby: Gathering, data: Any = None) -> None:
        self.lobby, self.offers = lobby, lobby.kind.variation_offers(lobby.level)
        initial = {name: getattr(lobby, name) for name in (*options.NAMES, *self.switches)}
        initial |= {
            each.name: lobby.variations.get(each.name, each.default) for each in self.offers
        }
        super().__init__(data, initial=initial)
        self.fields.update(self._fields())
        for name, field in self.fields.items():
            field.show_hidden_initial = data is None or self.add_initial_prefix(name) in data

    def _fields(self) -> Iterator[tuple[str, forms.Field]]:
        lobby, kind = self.lobby, self.lobby.kind
        if lobby.level:
            levels = [(level, level) for level in kind.levels]
            yield "level", forms.TypedChoiceField(label=_("Level"), choices=levels, coerce=int)
        if kind.design:
            menu = menu_for(kind, lobby.design)
            if kind.design.can_be_fresh or menu.count() > 1:
                yield kind.design.column, _design_field(menu, kind.design)
            yield "link", DesignLinkField(label=_("Or paste a workshop link"), required=False)
        if kind.bots:  # also with none seated, since they fill in for whoever goes
            yield "difficulty", forms.ChoiceField(label=_("Bots"), choices=DIFFICULTY_CHOICES)
        yield from ((offer.name, _variation_field(offer)) for offer in self.offers)
        if lobby.has_custom_clock:
            yield "clock_seconds", _clock_field(lobby.clock_seconds)
        yield "private", NewLobbyForm().fields["private"]

    def changes(self) -> dict[str, Any]:
        """Only what the host changed. With a new game, the old game's settings are let go."""
        shown = [name for name in self.changed_data if self._was_shown(name)]
        changed = {name: self.cleaned_data[name] for name in shown}
        if design := changed.pop("link", None):
            return lobby_options(design)
        if "game" in changed:
            return {
                name: changed[name]
                for name in changed.keys() & {*options.OF_ANY_GAME, *self.switches}
            }
        varied = {each.name: changed.pop(each.name) for each in self.offers if each.name in changed}
        if varied and "level" not in changed:
            changed["variations"] = self.lobby.variations | varied
        return changed

    def check_up_to_date(self) -> None:
        """Refuses a page that showed a setting which has since been changed elsewhere."""
        if any(
            field.has_changed(self.initial.get(name), self[name].data)
            for name, field in self.fields.items()
            if self._was_shown(name) and name not in self.changed_data
        ):
            raise ValidationError(_("The settings have changed. Check them, and start again."))

    def _was_shown(self, name: str) -> bool:
        return name == "game" or self.add_initial_prefix(name) in self.data or name in self.data

    def full_clean(self) -> None:
        """A field that the lobby has gained since the page was made is not missing."""
        if self.is_bound:
            shown = {name for name in self.fields if self._was_shown(name)}
            if self.data.get("initial-game", self.lobby.game) != self.lobby.game:
                shown &= {*options.OF_ANY_GAME, *self.switches}  # the rest was another game's
            self.fields = {name: field for name, field in self.fields.items() if name in shown}
        super().full_clean()


class PartySettingsForm(SettingsForm):
    switches = hosting.SWITCHES

    def _fields(self) -> Iterator[tuple[str, forms.Field]]:
        games = kinds.choices(lambda kind: kind.lobby and not kind.is_daily)
        yield "game", forms.ChoiceField(label=_("Game"), choices=games)
        for name, field in super()._fields():
            field.help_text = ""  # it is about being ranked, which no party is
            if name != "private":
                yield name, field
        yield "name", NewPartyForm().fields["name"]
        yield "is_locked", forms.BooleanField(label=_("Lock the door"), required=False)
        yield "generates_names", forms.BooleanField(label=_("Make up names"), required=False)
        yield "has_chat", forms.BooleanField(label=_("Allow chat"), required=False)


def _design_field(menu: QuerySet[Any], design: DesignChoice) -> forms.Field:
    return forms.ModelChoiceField(
        menu,
        label=DESIGN_LABELS[design.column],
        empty_label=_("A fresh maze every time") if design.can_be_fresh else None,
        required=not design.can_be_fresh,
    )


def _clock_field(current_s: int | None) -> forms.Field:
    lengths = sorted(CLOCK_CHOICES_S | {current_s or STANDARD_CLOCK_S})
    return forms.TypedChoiceField(
        label=_("Clock"),
        choices=[*((length, clock(length)) for length in lengths), ("", _("No clock"))],
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("Only games with the 3:00 clock count for the leaderboard."),
    )


def _variation_field(offer: Offer) -> forms.Field:
    label, choices = _(offer.label), [(each.value, _(each.label)) for each in offer.choices]
    if offer.kind == "flag":
        return forms.BooleanField(label=label, required=False)
    if offer.kind == "one":
        return forms.ChoiceField(label=label, choices=choices)
    widget = forms.CheckboxSelectMultiple({"class": "choices"})
    return forms.MultipleChoiceField(label=label, choices=choices, required=False, widget=widget)
