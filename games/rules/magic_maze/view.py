"""What players, spectators and bots may know of a match."""

from typing import Any

from msgspec.structs import replace

from games.rules.commands import Act
from games.rules.engine import Status
from games.rules.magic_maze import talk
from games.rules.magic_maze.arrival import TIME_BONUS_MS
from games.rules.magic_maze.exploring import explorable_doors
from games.rules.magic_maze.movement import destinations
from games.rules.magic_maze.pausing import MAX_PAUSE_MS
from games.rules.magic_maze.ruleset import Ruleset
from games.rules.magic_maze.signals import COOLDOWN_MS
from games.rules.magic_maze.state import State


def visible(state: State) -> State:
    """The one filter for secrets. Snapshots and bots both start from its result."""
    return replace(state, stack=(), seed=0)


def legal(state: State, seat: int, now: int) -> list[Act]:
    """Every action that this seat could make now."""
    is_running = state.status is Status.PLAYING and state.paused_at is None
    if not is_running or talk.is_guarded(state, now):
        return []
    acts = []
    for hero, at in state.heroes.items():
        if at is None:
            continue
        for action in state.hands[seat]:
            if action == "explore":
                doors = explorable_doors(state, hero, at)
                acts += [Act(action, hero, at, None if door == at else door) for door in doors]
            else:
                acts += [Act(action, hero, at, to) for to in destinations(state, hero, at, action)]
    return acts


def remaining_ms(state: State, now: int) -> int | None:
    if state.ends_at is None:
        return None
    moment = state.now if state.status.is_over else now
    if state.paused_at is not None:
        moment = state.paused_at
    return max(0, state.ends_at - max(moment, state.starts_at))


def describe_rules(rules: Ruleset) -> dict[str, Any]:
    """The values from which a client highlights targets and words its hints."""
    return {
        "name": rules.name,
        "level": rules.level,
        "brief": rules.brief,
        "twists": rules.twists,
        "briefs": rules.briefs,
        "stack": rules.stack,
        "solo_cards": rules.solo_cards,
        "malls": rules.malls,
        "malls_apart": rules.malls_apart,
        "features": sorted(rules.features),
        "slides": rules.slides,
        "heroes_block": rules.heroes_block,
        "door_colour": rules.door_colour,
        "vortex_from": rules.vortex_from,
        "vortex_after_alarm": rules.vortex_after_alarm,
        "theft": rules.theft,
        "shops": rules.shops,
        "shared_exit": rules.shared_exit,
        "wants": dict(rules.wants),
        "other_colours": rules.other_colours,
        "exits_close": rules.exits_close,
        "time_square": rules.time_square,
        "time_bonus_ms": TIME_BONUS_MS,
        "talk": rules.talk,
        "talk_guard_ms": talk.TALK_GUARD_MS,
        "emotes": talk.EMOTES,
        "signal": rules.signal,
        "signal_cooldown_ms": COOLDOWN_MS[rules.signal],
        "pawn_passes": rules.pawn_passes,
        "max_pause_ms": MAX_PAUSE_MS,
    }


def view(state: State, seat: int | None, now: int) -> dict[str, Any]:
    state = visible(state)
    return {
        "status": state.status,
        "ending": state.ending,
        "now": now,
        "countdown_ms": state.countdown_ms,
        "starts_at": state.starts_at,
        "ends_at": state.ends_at,
        "ended_at": state.now if state.status.is_over else None,
        "clock_ms": state.clock_ms,
        "remaining_ms": remaining_ms(state, now),
        "rules": describe_rules(state.rules),
        "tiles": state.board.tiles,
        "tiles_left": state.tiles_left,
        "live_doors": state.live_doors,
        "next_tile": state.next_tile,
        "doomed": state.doomed,
        "heroes": state.heroes,
        "hands": state.hands,
        "legal": [] if seat is None else legal(state, seat, now),
        "taken": state.taken,
        "loot": state.loot,
        "alarm": state.alarm,
        "spent": sorted(state.spent),
        "lifted": sorted(state.lifted),
        "restrictions": state.restrictions,
        "far_sight": state.far_sight,
        "talk_since": state.talk_since,
        "signallers": state.signallers,
        "signalled_at": [state.signalled_at.get(each) for each in range(state.seats)],
        "pawn": state.pawn,
        "covered": sorted(state.covered),
        "bots": sorted(state.bots),
        "left": sorted(state.left),
        "handover_at": [state.handover_at.get(each) for each in range(state.seats)],
        "vote": state.vote,
        "next_vote_at": state.next_vote_at,
        "paused_at": state.paused_at,
        "paused_ms": state.paused_ms,
        "held": state.held,
    }
