/** The list of racers, with their places as they finish. */

import { element } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { drawSmiley } from "../play/smiley.js";
import { contextOf } from "../play/surface.js";
import { formatSeconds } from "../play/words.js";
import { PLAYER_COLOUR, rivalColour } from "./draw.js";

/** @import {SeatedPlayer} from "../live/match-connection.js" */
/** @import {Runner, State} from "./state.js" */

const FACE_PIXELS = 72;
const MOST_LISTED = 8; // besides oneself

/** @param {string} colour */
function face(colour) {
  const canvas = element("canvas", { "aria-hidden": "true" });
  canvas.width = canvas.height = FACE_PIXELS;
  drawSmiley(contextOf(canvas), FACE_PIXELS / 2, FACE_PIXELS / 2, FACE_PIXELS / 2, { colour });
  return canvas;
}

/** @type {(runner: Runner, limit: number) => string} */
function progressOf({ status, steps, time_ms }, limit) {
  if (status === "won") return formatSeconds(time_ms ?? 0);
  if (status === "lost") return steps > limit ? gettext("out of steps") : gettext("out of time");
  if (status === "abandoned") return gettext("left");
  return format(gettext("%(steps)s / %(limit)s"), { steps, limit });
}

export class Standings {
  #list;
  #rows;
  #ownSeat;

  /**
   * @param {HTMLElement} list
   * @param {SeatedPlayer[]} players
   * @param {number | null} ownSeat
   */
  constructor(list, players, ownSeat) {
    this.#list = list;
    this.#ownSeat = ownSeat;
    this.#rows = players.map(({ name, bot, program }, seat) => {
      const [place, progress] = [element("b", { class: "place" }), element("span")];
      const colour = seat === ownSeat ? PLAYER_COLOUR : rivalColour(seat);
      const row = element("li", {}, place, face(colour), element("bdi", {}, name));
      if (seat === ownSeat) row.append(element("span", { class: "tag live" }, gettext("you")));
      if (bot) row.append(element("span", { class: "tag" }, gettext("bot")));
      if (program) row.append(element("span", { class: "tag" }, gettext("program")));
      row.append(progress);
      return { row, place, progress };
    });
  }

  /** @param {State} state */
  show({ runners, step_limit }) {
    for (const [seat, { place, progress }] of this.#rows.entries()) {
      place.textContent = String(runners[seat].place ?? "");
      progress.textContent = progressOf(runners[seat], step_limit);
    }
    const rank = (/** @type {number} */ seat) => runners[seat].place ?? runners.length + 1;
    const order = [...runners.keys()].sort((a, b) => rank(a) - rank(b));
    const listed = order.filter((seat, index) => index < MOST_LISTED || seat === this.#ownSeat);
    this.#list.replaceChildren(...listed.map((seat) => this.#rows[seat].row));
  }
}
