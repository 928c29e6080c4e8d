"""The solo rule: the actions are a deck of cards, and only the top one may be used."""

from random import Random

from games.rules.commands import Action, Refusal
from games.rules.engine import Event
from games.rules.magic_maze.changes import Change, HandsChanged
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.hands import actions_in_play
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _


def shuffled(rules: Ruleset, seed: int, flips: int) -> list[Action]:
    cards = actions_in_play(rules)
    return Random(f"{seed} {flips}").sample(cards, len(cards))


def turn_card(state: State, seat: int, now: int) -> Event[Change] | Refusal:
    if not state.rules.solo_cards:
        return Refusal("not_your_action", _("This match is not played with the solo cards."))
    deck = _deck(state)
    card = deck[(deck.index(state.hands[seat][0]) + 1) % len(deck)]
    return Event("card_turned", now, seat, (HandsChanged(((card,),), state.signallers),))


def shuffle_on_flip(draft: Draft) -> None:
    if draft.used_time_square:
        draft.add(HandsChanged(((_deck(draft.state)[0],),), draft.state.signallers))


def _deck(state: State) -> list[Action]:
    flips = sum(square.at in state.spent for square in state.board.all_of("time"))
    return shuffled(state.rules, state.seed, flips)
