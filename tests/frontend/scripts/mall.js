/** Small Magic Maze states, written as the server would send them. */

const ALL_WAYS = ["north", "east", "south", "west"];

/** A tile whose squares run east from [0, 0], each with its own fields. */
function corridor(squares, barriers = []) {
  return {
    origin: [0, 0],
    squares: squares.map((square, x) => ({ at: [x, 0], open: ALL_WAYS, ...square })),
    barriers,
  };
}

/** Yellow stands alone at the west end of four bare squares, unless told otherwise. */
export function mall({ squares = [{}, {}, {}, {}], barriers, rules, heroes, ...fields } = {}) {
  return {
    status: "playing",
    now: 0,
    tiles: [corridor(squares, barriers)],
    heroes: { yellow: [0, 0], orange: null, green: null, purple: null, ...heroes },
    hands: [["east"], ["west"]],
    live_doors: [],
    taken: [],
    alarm: false,
    spent: [],
    lifted: [],
    restrictions: [],
    far_sight: null,
    talk_since: null,
    paused_at: null,
    paused_ms: 0,
    loot: {},
    signalled_at: [null, null],
    rules: { slides: true, heroes_block: true, vortex_from: "own", ...rules },
    ...fields,
  };
}
