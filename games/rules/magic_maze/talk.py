"""Silence, and the windows in it."""

from typing import Final

from games.rules.commands import Refusal
from games.rules.engine import NO_POINTING, Status
from games.rules.magic_maze.changes import TalkOpened
from games.rules.magic_maze.draft import Draft
from games.rules.magic_maze.state import State
from games.rules.words import gettext_noop as _

# A move already on its way when the window opened must not close it.
TALK_GUARD_MS: Final = 1_000
EMOTES: Final = ("👍", "👎", "❓", "❗", "⏳", "🔍", "🌀", "🚪", "🟡", "🟠", "🟢", "🟣")


def open_talk(draft: Draft) -> None:
    if draft.state.rules.talk not in ("never", "always"):
        draft.add(TalkOpened())


def is_guarded(state: State, now: int) -> bool:
    return state.talk_since is not None and now < state.talk_since + TALK_GUARD_MS


def refuse_chat(state: State, text: str) -> Refusal | None:
    is_running = state.status is Status.PLAYING and state.paused_at is None
    if not is_running or state.rules.talk == "always":
        return None
    if state.talk_since is None:
        return Refusal("silence", _("No talking now."))
    if state.rules.talk == "emotes" and text not in EMOTES:
        return Refusal("silence", _("Only emotes are allowed in this level."))
    return None


def refuse_pointing(state: State, at: tuple[int, int]) -> Refusal | None:
    is_running = state.status is Status.PLAYING and state.paused_at is None
    if not is_running or state.talk_since is None or state.rules.talk != "free":
        return NO_POINTING
    if at not in state.board.squares:
        return Refusal("blocked", _("Point at a square of the mall."))
    return None
