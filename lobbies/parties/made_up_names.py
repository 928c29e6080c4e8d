"""Friendly names, for a party whose people may not choose their own."""

import random
from collections.abc import Set
from itertools import product
from typing import Final

from django.utils.translation import gettext, gettext_noop

# Translators: 20 kind words with spaces between, each of which must agree with every animal.
TRAITS: Final = gettext_noop(
    "Brave Bright Calm Clever Cosy Daring Eager Gentle Happy Jolly Keen Kind Lucky Merry Nimble "
    "Plucky Quick Sunny Swift Witty"
)
# Translators: any 20 animals of one gender, with spaces between. None may be used as an insult.
ANIMALS: Final = gettext_noop(
    "Badger Dolphin Falcon Fox Gecko Heron Koala Lemur Lynx Marmot Narwhal Otter Owl Panda Penguin "
    "Puffin Raven Robin Tiger Wombat"
)


def every_name() -> set[str]:
    """In the active language. Once given, a name is the same for every reader."""
    # Translators: a made-up name, of 20 characters at most.
    order = gettext("%(trait)s %(animal)s")
    pairs = product(gettext(TRAITS).split(), gettext(ANIMALS).split())
    return {order % {"trait": trait, "animal": animal} for trait, animal in pairs}


def pick(taken: Set[str]) -> str:
    names = every_name()
    return random.choice(sorted(names - taken or {f"{name} {len(taken)}" for name in names}))
