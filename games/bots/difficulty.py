"""How much the bots plan by themselves. They always help a lead and answer a signal."""

from typing import Final, Literal, NamedTuple

from games.rules.magic_maze.state import State

Difficulty = Literal["easy", "normal", "hard"]


class Initiative(NamedTuple):
    heroes: int  # how many they make plans for, besides those whom people lead
    signal_after_ms: int  # of a standstill
    signal_again_ms: int


INITIATIVES: Final[dict[Difficulty, Initiative]] = {
    "easy": Initiative(4, 2_500, 6_000),
    "normal": Initiative(1, 4_500, 8_000),
    "hard": Initiative(0, 8_000, 12_000),
}


def initiative(difficulty: Difficulty, state: State) -> Initiative:
    """People who may not signal could not start every hero off, so they get Normal for Hard."""
    is_too_hard = difficulty == "hard" and not state.people_may_signal
    return INITIATIVES["normal" if is_too_hard else difficulty]
