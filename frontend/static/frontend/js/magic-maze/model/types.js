/**
 * What the server sends, field for field: see `view.py`, `board.py` and `changes.py` in
 * `games/rules/magic_maze`. Times are milliseconds since the match was created.
 */

/** @typedef {import("../../play/grid.js").Point} Point */
/** @typedef {"yellow" | "orange" | "green" | "purple"} Colour */
/** @typedef {import("../../play/grid.js").Direction} Direction */
/** @typedef {Direction | "explore" | "escalator" | "vortex"} Action */
/** @typedef {"item" | "exit" | "vortex" | "time" | "camera" | "crystal_ball"} SquareKind */
/** @typedef {import("../../play/status.js").Status} Status */

/**
 * @typedef {object} Square
 * @property {Point} at
 * @property {Direction[]} open
 * @property {SquareKind} [kind]
 * @property {Colour} [colour]
 * @property {{way: "in" | "out", side: Direction, colour?: Colour}} [door]
 * @property {Point} [escalator] The other end.
 */

/**
 * @typedef {object} Barrier
 * @property {string} id
 * @property {"gate" | "timer_wall" | "low_door"} kind
 * @property {Point} at
 * @property {Direction} side
 * @property {Colour} [colour]
 * @property {{seconds?: number, item?: Colour, alarm?: boolean}} [opens]
 */

/**
 * @typedef {object} PlacedTile Its squares that are not listed are solid.
 * @property {string} id
 * @property {Point} origin
 * @property {number} turns
 * @property {boolean} start
 * @property {Colour | null} colour
 * @property {Square[]} squares
 * @property {Barrier[]} barriers
 */

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {number | null} level
 * @property {string} brief
 * @property {string[]} briefs
 * @property {string[]} twists
 * @property {boolean} solo_cards
 * @property {boolean} malls_apart
 * @property {string[]} features
 * @property {boolean} slides
 * @property {boolean} heroes_block
 * @property {"none" | "tile" | "hero"} door_colour
 * @property {"own" | "any" | "anywhere"} vortex_from
 * @property {boolean} vortex_after_alarm
 * @property {"one_by_one" | "together"} theft
 * @property {boolean} shops
 * @property {boolean} shared_exit
 * @property {Record<Colour, Colour>} wants
 * @property {boolean} other_colours
 * @property {boolean} exits_close
 * @property {"bonus" | "flip"} time_square
 * @property {number} time_bonus_ms
 * @property {"never" | "free" | "emotes" | "always"} talk
 * @property {number} talk_guard_ms
 * @property {string[]} emotes
 * @property {"ping" | "pawn" | "none"} signal
 * @property {number} signal_cooldown_ms
 * @property {boolean} pawn_passes
 */

/** @typedef {{heroes: Colour[], squares: Point[], passable: boolean, reason: string}} Restriction */
/** @typedef {{hero: Colour, tiles: number}} FarSight */
/** @typedef {{sender: number, seat: number, since: number}} Pawn */
/** @typedef {"give_up" | "pause" | "resume"} Motion */
/** @typedef {{motion: Motion, agreed: number[], until: number}} Poll */

/**
 * A snapshot's `legal` and `remaining_ms` are left out: they change with no event, so the client
 * works them out when it needs them.
 * @typedef {object} State
 * @property {Status} status
 * @property {string | null} ending
 * @property {number} now
 * @property {number} countdown_ms
 * @property {number} starts_at
 * @property {number | null} ends_at
 * @property {number | null} ended_at
 * @property {number | null} clock_ms
 * @property {Rules} rules
 * @property {PlacedTile[]} tiles
 * @property {number} tiles_left
 * @property {Point[]} live_doors
 * @property {PlacedTile | null} next_tile
 * @property {string[] | null} doomed The tiles that a flip sends back. With none, a flip loses.
 * @property {Record<Colour, Point | null>} heroes
 * @property {Action[][]} hands
 * @property {Colour[]} taken
 * @property {Partial<Record<Colour, Colour>>} loot The item that each hero carries.
 * @property {boolean} alarm
 * @property {Point[]} spent
 * @property {string[]} lifted
 * @property {Restriction[]} restrictions
 * @property {FarSight | null} far_sight
 * @property {number | null} talk_since
 * @property {number[]} signallers
 * @property {(number | null)[]} signalled_at
 * @property {Pawn | null} pawn
 * @property {number[]} covered
 * @property {number[]} bots
 * @property {number[]} left
 * @property {(number | null)[]} handover_at
 * @property {Poll | null} vote
 * @property {number} next_vote_at
 * @property {number | null} paused_at
 * @property {number} paused_ms
 * @property {boolean} held A party's host has paused, and only they can resume.
 */

/**
 * @typedef {{type: "started"}
 *   | {type: "countdown_began", starts_at: number, ends_at: number | null}
 *   | {type: "ended", status: Status, ending: string}
 *   | {type: "hero_moved", hero: Colour, action: Action, origin: Point, to: Point}
 *   | {type: "hero_left", hero: Colour}
 *   | {type: "tile_placed", tile: PlacedTile, door: Point}
 *   | {type: "tiles_discarded", tiles: string[]}
 *   | {type: "tiles_returned", tiles: string[]}
 *   | {type: "doomed_changed", doomed: string[]}
 *   | {type: "stack_changed", tiles_left: number, live_doors: Point[], next_tile: PlacedTile | null}
 *   | {type: "item_taken", hero: Colour, colour: Colour}
 *   | {type: "alarm_sounded"}
 *   | {type: "square_spent", at: Point}
 *   | {type: "barrier_lifted", id: string}
 *   | {type: "clock_set", ends_at: number}
 *   | {type: "talk_opened"}
 *   | {type: "talk_closed"}
 *   | {type: "signalled", sender: number, seat: number}
 *   | {type: "pawn_moved", pawn: Pawn | null}
 *   | {type: "hands_changed", hands: Action[][], signallers: number[]}
 *   | {type: "restrictions_changed", restrictions: Restriction[]}
 *   | {type: "far_sight_changed", far_sight: FarSight | null}
 *   | {type: "seat_left", seat: number}
 *   | {type: "seat_taken", seat: number, handover_at: number}
 *   | {type: "vote_changed", vote: Poll | null, next_vote_at: number}
 *   | {type: "paused"}
 *   | {type: "hold_changed", held: boolean}
 *   | {type: "resumed", paused_ms: number}
 *   | {type: "cover_changed", covered: number[]}} Change
 */

/** @typedef {{id?: string | null, seat: number | null, at: number, changes: Change[]}} MatchEvent */
/** @typedef {{action: Action, hero: Colour, from: Point, to?: Point}} Act */
/** @typedef {{name: string, bot: boolean, program?: boolean}} Player */

export {};
