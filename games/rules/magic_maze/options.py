"""What a lobby may change in a ruleset. Any change makes a match unranked.

A choice is a mapping as JSON holds it. All texts are in English, and marked for translation.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

from games.rules.magic_maze import cards
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.twists import TWISTS, twisted
from games.rules.variations import BadOptionError, Choice, Offer
from games.rules.words import gettext_noop as _

Chosen = Mapping[str, Any]


_STACKS: Final = (
    Choice("short", _("Small")),
    Choice("middle", _("Medium")),
    Choice("full", _("Full")),
)
_STACK_BRIEFS: Final = {
    "short": _("The mall is small."),
    "middle": _("The mall is medium-sized."),
    "full": _("The mall has every tile."),
}
_NO_WINDOWS: Final = _("Choose either emotes or no talking.")
_NO_SILENCE: Final = _("Free talk doesn't go with a rule that limits talk.")
# Names of twists and flags that cannot be played together, and why.
_CLASHES: Final = {
    ("two_malls", "no_vortex"): _("Two malls need vortexes to join them."),
    ("boss", "no_pawn"): _("The player with no actions needs the pawn."),
    ("boss", "solo_cards"): _("The solo cards are for one player, and this rule needs three."),
    **{("emotes", name): _NO_WINDOWS for name in ("no_talk", "no_pawn")},
    **{("free_talk", name): _NO_SILENCE for name in ("emotes", "no_talk", "no_pawn")},
}


def offers(rules: Ruleset) -> tuple[Offer, ...]:
    twists = tuple(
        Choice(name, twist.label)
        for name, twist in TWISTS.items()
        if name not in rules.twists
        and not (twist.needs_four_exits and rules.shared_exit)
        and not _clash({name, *rules.twists})
    )
    every = (
        Offer("stack", _("Mall size"), "one", _STACKS, rules.stack),
        Offer("free_talk", _("Talk freely"), "flag"),
        Offer("solo_cards", _("Alone, with the solo cards"), "flag"),
        Offer("twists", _("Extra rules"), "many", twists, ()),
    )
    return tuple(
        offer
        for offer in every
        if offer.name in rules.options and not _clash({offer.name, *rules.twists})
    )


def clean(rules: Ruleset, chosen: Chosen) -> dict[str, Any]:
    """The choice without what changes nothing. Raises `BadOptionError`."""
    offered = {offer.name: offer for offer in offers(rules)}
    cleaned = {}
    for name, value in chosen.items():
        if value is None or value is False or value in ([], ()):
            continue
        if name not in offered:
            raise BadOptionError(name, _("This game or level has no such option."))
        if (value := _checked(offered[name], value)) != offered[name].default:
            cleaned[name] = value
    if text := _clash({*cleaned, *cleaned.get("twists", ()), *rules.twists}):
        raise BadOptionError("twists", text)
    return cleaned


def fitting(rules: Ruleset, chosen: Chosen) -> dict[str, Any]:
    """As much of a choice as this ruleset takes, as when a lobby changes its level."""
    kept: dict[str, Any] = {}
    for name, value in chosen.items():
        is_list = isinstance(value, list | tuple)
        for part in value if is_list else [value]:
            with suppress(BadOptionError):
                kept = clean(rules, kept | {name: [*kept.get(name, ()), part] if is_list else part})
    return kept


def seats(rules: Ruleset, chosen: Chosen) -> range:
    changed = variant(rules, fitting(rules, chosen))
    return range(changed.min_players, changed.max_players + 1)


def variant(rules: Ruleset, cleaned: Chosen) -> Ruleset:
    """The ruleset that a choice makes. Does not check it: stored matches are replayed by this."""
    if not cleaned:
        return rules
    names = cleaned.get("twists", ())
    rules, briefs = twisted(rules, names), [TWISTS[name].brief for name in names]
    if stack := cleaned.get("stack"):
        rules = replace(rules, stack=stack)
        briefs.append(_STACK_BRIEFS[stack])
    if cleaned.get("free_talk"):
        rules = replace(rules, talk="always")
        briefs.append(_("You may talk at any time."))
    if cleaned.get("solo_cards"):
        reactions = (*rules.reactions, cards.shuffle_on_flip)
        rules = replace(rules, solo_cards=True, max_players=1, reactions=reactions)
        briefs.append(
            _(
                "Only the top card works. Turn the cards to find your move. "
                "An hourglass shuffles them."
            )
        )
    return replace(rules, briefs=tuple(briefs))


def _checked(offer: Offer, value: Any) -> Any:
    values = [choice.value for choice in offer.choices]
    if offer.kind == "flag":
        if value is not True:
            raise BadOptionError(offer.name, _("Give true or false."))
    elif offer.kind == "one":
        if value not in values:
            raise BadOptionError(offer.name, _("That is not one of the choices."))
    elif not isinstance(value, list | tuple):
        raise BadOptionError(offer.name, _("Give a list of names."))
    elif all(each in values for each in value):
        return [each for each in values if each in value]
    else:
        raise BadOptionError(offer.name, _("One of these rules doesn't work in this level."))
    return value


def _clash(names: set[str]) -> str | None:
    return next((text for pair, text in _CLASHES.items() if names.issuperset(pair)), None)
