"""Where each released name has gone, and the import hook that keeps its old place working."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Final

# A key is a `module`, a `module:name` or a `module:Class.member`, as it was released.
MOVED: Final[dict[str, str]] = {
    "games.access": "games.matches.access",
    "games.bots.partner:SIGNAL_AFTER_MS": "games.retired:SIGNAL_AFTER_MS",
    "games.bots.partner:SIGNAL_AGAIN_MS": "games.retired:SIGNAL_AGAIN_MS",
    "games.bots.terrain:Survey": "games.bots.survey:Survey",
    "games.bots.terrain:survey": "games.bots.survey:survey",
    "games.built_ins": "games.designs.built_ins",
    "games.campaign": "games.modes.campaign",
    "games.daily": "games.modes.daily",
    "games.exports": "games.accounts.exports",
    "games.fairness": "games.results.verdicts",
    "games.fairness:MIN_STEP_MS": "games.kinds:MIN_STEP_MS",
    "games.fold": "games.matches.fold",
    "games.formats": "games.designs.formats",
    "games.formats.grid": "games.designs.formats.grid",
    "games.formats.layouts": "games.designs.formats.layouts",
    "games.formats.lines": "games.designs.formats.lines",
    "games.formats.spreadsheet": "games.designs.formats.spreadsheet",
    "games.formats.text": "games.designs.formats.text",
    "games.formats.tile_sets": "games.designs.formats.tile_sets",
    "games.history": "games.results.history",
    "games.history:GAMES": "games.retired:GAMES",
    "games.leaderboards": "games.results",
    "games.leaderboards.boards": "games.results.boards",
    "games.leaderboards.boards:RANKED_GAMES": "games.retired:RANKED_GAMES",
    "games.leaderboards.boards:RECORD_GAMES": "games.retired:RECORD_GAMES",
    "games.leaderboards.query": "games.results.query",
    "games.leaderboards.query:Version": "games.models.content:DesignVersion",
    "games.leaderboards.ranks": "games.results.ranks",
    "games.leaderboards.records": "games.results.records",
    "games.leaderboards.standings": "games.results.standings",
    "games.limits": "games.accounts.limits",
    "games.limits:spend_from_stock": "games.accounts.limits:spend_in_batches",
    "games.log": "games.matches.log",
    "games.logins": "games.accounts.logins",
    "games.matches:Lineup": "games.matches.dealing:Lineup",
    "games.matches:bot_seats": "games.matches.dealing:bot_seats",
    "games.matches:create": "games.matches.dealing:create",
    "games.matches:new_seed": "games.matches.dealing:new_seed",
    "games.matches:start_magic_maze": "games.retired:start_magic_maze",
    "games.matches:start_maze": "games.retired:start_maze",
    "games.matches:start_race": "games.retired:start_race",
    "games.models.match:BOARD_KEY_LENGTH": "games.models.seat:BOARD_KEY_LENGTH",
    "games.models.match:BOARD_ROW_COLUMNS": "games.retired:BOARD_ROW_COLUMNS",
    "games.models.match:ENTRANT_LENGTH": "games.models.seat:ENTRANT_LENGTH",
    "games.models.match:Game": "games.retired:Game",
    "games.models.match:MAZE_GAMES": "games.retired:MAZE_GAMES",
    "games.models.match:Match.is_maze": "kind.verdict.by_pace",
    "games.models.match:MatchEvent": "games.models.log:MatchEvent",
    "games.models.match:PROFILE_COLUMNS": "games.retired:PROFILE_COLUMNS",
    "games.models.match:Seat": "games.models.seat:Seat",
    "games.models.match:TEAM_GAMES": "games.retired:TEAM_GAMES",
    "games.models.match:bot_name": "games.bots.names:bot_name",
    "games.models.match:is_win": "games.models.seat:is_win",
    "games.models.match:seat_name": "games.models.seat:seat_name",
    "games.models.seat:Seat.seat": "index",
    "games.models:Game": "games.retired:Game",
    "games.names": "games.accounts.names",
    "games.names:sight_key": "games.accounts.names:lookalike_key",
    "games.names:sound_key": "games.accounts.names:caseless_key",
    "games.played": "games.retired",
    "games.playtest": "games.designs.playtest",
    "games.playtest.runner": "games.designs.playtest.runner",
    "games.playtest.worker": "games.designs.playtest.worker",
    "games.replay": "games.matches.replay",
    "games.replay:MIN_STALL_MS": "games.rules.magic_maze.review:MIN_STALL_MS",
    "games.replay:Pickup": "games.rules.magic_maze.review:Pickup",
    "games.replay:Review": "games.rules.magic_maze.review:Review",
    "games.replay:STALLS_SHOWN": "games.rules.magic_maze.review:STALLS_SHOWN",
    "games.replay:Stall": "games.rules.magic_maze.review:Stall",
    "games.replay:review": "games.rules.magic_maze.review:review",
    "games.results:COPIED_FIELDS": "games.matches.endings:COPIED_FIELDS",
    "games.results:LOCK_ID": "games.matches.endings:LOCK_ID",
    "games.results:OUTCOME_FIELDS": "games.matches.endings:OUTCOME_FIELDS",
    "games.results:admit": "games.results.revisions:rank_wins_as_guest",
    "games.results:forget": "games.results.revisions:withdraw_player",
    "games.results:lock": "games.matches.endings:lock",
    "games.results:record": "games.retired:record",
    "games.results:restore": "games.results.revisions:restore",
    "games.results:void": "games.results.revisions:void",
    "games.stats": "games.results.totals",
    "games.stats:GAME_ORDER": "games.retired:GAME_ORDER",
    "games.stats:count": "games.retired:count",
    "games.stats:earlier_best": "games.results.bests:earlier_best",
    "games.stats:fair_wins": "games.results.bests:fair_wins",
    "games.stats:history": "games.results.history:finished_seats",
    "games.stats:personal_bests": "games.results.bests:personal_bests",
    "games.stats:player_or_404": "games.results.history:player_or_404",
    "games.stats:with_design_titles": "games.results.bests:with_design_titles",
    "games.tutorial": "games.modes.tutorial",
    "lobbies.api:LobbyOptionsSerializer": "lobbies.api.lobbies:LobbyOptionsSerializer",
    "lobbies.api:LobbySeatSerializer": "lobbies.api.lobbies:LobbySeatSerializer",
    "lobbies.api:LobbySerializer": "lobbies.api.lobbies:LobbySerializer",
    "lobbies.api:Conflict": "lobbies.api.refusals:Conflict",
    "lobbies.chat:tidy": "lobbies.chat:clean_line",
    "lobbies.live.attendance:Register": "lobbies.live.attendance:SeatTracker",
    "lobbies.live.database:errands": "lobbies.live.database:background_db",
    "lobbies.live.room:Room.admit": "mark_present",
    "lobbies.live.room:Room.register": "seat_tracker",
    "lobbies.live.tasks:give_way": "lobbies.live.tasks:lower_thread_priority",
    "lobbies.models:LOBBY_GAMES": "games.retired:LOBBY_GAMES",
    "lobbies.sweep:KEEP_IDLE_GUESTS": "games.retired:KEEP_IDLE_GUESTS",
    "lobbies.sweep:tidy": "lobbies.sweep:delete_stale_rows",
}

# For each of today's modules, the old names that it answers for.
_OLD_NAMES: Final[dict[str, dict[str, str]]] = {}


class _OldModuleLoader(Loader):
    """Gives the very module that took the old one's place, so that both share their state."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


class _OldNamesLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        moved, names = _OLD_NAMES[self.name], vars(module)

        def find(name: str) -> Any:
            if name not in moved:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(moved[name])

        public = [*names.get("__all__", (name for name in names if name[0] != "_"))]
        for old, new in moved.items():
            owner, is_member, member = old.partition(".")
            if is_member:  # a method is on its class, and anything else on the instance
                forward = getattr(names[owner], new, property(attrgetter(new)))
                setattr(names[owner], member, forward)
            else:
                public.append(old)
        names.update(__getattr__=find, __all__=public)


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _OldModuleLoader())
        if name in _OLD_NAMES and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin)
            return spec
        return None


def keep_old_names() -> None:
    for old, new in MOVED.items():
        module, _colon, name = old.partition(":")
        if name:
            _OLD_NAMES.setdefault(MOVED.get(module, module), {})[name] = new
    sys.meta_path.insert(0, _Finder())
