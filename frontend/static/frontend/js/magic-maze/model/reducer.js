/** From one state to the next. Each change says its result, so this needs no rules. */

/** @import { Change, MatchEvent, State } from "./types.js" */

/**
 * Leaves `state` as it is, and shares with it whatever did not change.
 * @param {State} state
 * @param {MatchEvent} event
 * @returns {State}
 */
export function applyEvent(state, event) {
  const next = { ...state, now: event.at };
  for (const change of event.changes) Object.assign(next, fieldsAfter(next, change));
  return next;
}

/** @type {<T>(items: T[], index: number, item: T) => T[]} Safari has `Array.with` only from 16. */
const withItem = (items, index, item) => items.map((each, at) => (at === index ? item : each));

/** @type {(seats: number[], seat: number) => number[]} */
const withSeat = (seats, seat) => [...seats, seat].sort((a, b) => a - b);

/** @type {(seats: number[], seat: number) => number[]} */
const withoutSeat = (seats, seat) => seats.filter((each) => each !== seat);

/**
 * @param {State} state
 * @param {Change} change
 * @returns {Partial<State>}
 */
function fieldsAfter(state, change) {
  switch (change.type) {
    case "countdown_began":
      return { starts_at: change.starts_at, ends_at: change.ends_at };
    case "started":
      return { status: "playing" };
    case "ended":
      return { status: change.status, ending: change.ending, ended_at: state.now };
    case "hero_moved":
      return { heroes: { ...state.heroes, [change.hero]: change.to } };
    case "hero_left":
      return { heroes: { ...state.heroes, [change.hero]: null } };
    case "tile_placed":
      return { tiles: [...state.tiles, change.tile] };
    case "tiles_returned":
      return { tiles: state.tiles.filter(({ id }) => !change.tiles.includes(id)) };
    case "item_taken":
      return {
        taken: [...state.taken, change.colour],
        loot: { ...state.loot, [change.hero]: change.colour },
      };
    case "alarm_sounded":
      return { alarm: true };
    case "square_spent":
      return { spent: [...state.spent, change.at] };
    case "barrier_lifted":
      return { lifted: [...state.lifted, change.id] };
    case "talk_opened":
      return { talk_since: state.now };
    case "talk_closed":
      return { talk_since: null };
    case "signalled":
      return { signalled_at: withItem(state.signalled_at, change.sender, state.now) };
    case "seat_left":
      return {
        bots: withSeat(state.bots, change.seat),
        left: withSeat(state.left, change.seat),
        covered: withoutSeat(state.covered, change.seat),
      };
    case "seat_taken":
      return {
        bots: withoutSeat(state.bots, change.seat),
        handover_at: withItem(state.handover_at, change.seat, change.handover_at),
      };
    case "paused":
      return { paused_at: state.now };
    case "resumed":
      return { paused_at: null, paused_ms: change.paused_ms };
    case "vote_changed":
    case "hold_changed":
    case "doomed_changed":
    case "stack_changed":
    case "clock_set":
    case "pawn_moved":
    case "hands_changed":
    case "restrictions_changed":
    case "far_sight_changed":
    case "cover_changed": {
      const { type: _type, ...fields } = change;
      return fields;
    }
    default:
      return {};
  }
}
