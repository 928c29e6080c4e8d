/** Which key, and which gamepad button, does what. */

import { findAll } from "../../dom.js";
import { bindGamepad } from "../../play/gamepad.js";
import { DIRECTIONS } from "../../play/grid.js";
import { bindKeys } from "../../play/keys.js";
import { COLOURS } from "../model/constants.js";

/** @import { BoardView } from "../board-view.js" */
/** @import { Controls } from "./controls.js" */

/**
 * @typedef {Record<"toggleHelp" | "toggleLegend" | "toggleMenu" | "openChat" | "returnPawn" | "turnCard"
 *   | "point" | "toggleView" | "toggleText" | "sayPlace" | "sayMoves" | "sayWays" | "sayStatus", () => void>
 *   & {answer: (agree: boolean) => void}} Commands
 */

/** Moves the focus to the next button of an open dialog, or else of a vote, the team or the menu. */
function pickButton() {
  const groups = document.querySelector("dialog[open]")
    ? ["dialog[open] .button"]
    : [".ballot button, .curtain button", '[data-part="signal"]', '[data-part="menu-button"]'];
  const buttons = groups
    .flatMap((group) => findAll(document, group))
    .filter((each) => each.offsetWidth && !each.matches(":disabled"));
  const now = buttons.findIndex((each) => each.matches(":focus"));
  buttons[(now + 1) % buttons.length]?.focus();
}

/**
 * @param {BoardView} view
 * @param {Controls} controls
 * @param {Commands} commands
 */
export function bindButtons(view, controls, commands) {
  /**
   * Playing takes the focus back to the board, or Space would press the last button used.
   * @template {unknown[]} A
   * @param {(...args: A) => void} play
   * @returns {(...args: A) => void}
   */
  const onBoard =
    (play) =>
    (...args) => {
      if (document.querySelector("dialog[open]")) return;
      view.canvas.focus({ preventScroll: true });
      play(...args);
    };
  const [yellow, orange, green, purple] = COLOURS.map((hero) =>
    onBoard(() => controls.select(hero)),
  );
  /** @type {<T>(aims: (how: T) => boolean) => Record<string, (how: T) => void>} */
  const moves = (aims) =>
    Object.fromEntries(
      DIRECTIONS.map((way) => [
        way,
        onBoard((how) => (aims(how) ? controls.aimFurther(way) : controls.use(way))),
      ]),
    );
  const explore = onBoard(() => controls.use("explore"));
  const escalator = onBoard(() => controls.use("escalator"));
  const vortex = onBoard(() => controls.pick("vortex"));
  const zoomIn = () => view.zoom(1);

  bindKeys({
    ...moves((/** @type {{shift: boolean}} */ press) => press.shift),
    1: yellow,
    2: orange,
    3: green,
    4: purple,
    e: explore,
    s: escalator,
    v: vortex,
    space: () => controls.confirm(),
    enter: () => controls.confirm(),
    escape: onBoard(() => controls.cancel()),
    p: pickButton,
    g: commands.toggleMenu,
    y: () => commands.answer(true),
    // The solo cards are for one player, who is never asked to vote.
    n() {
      commands.answer(false);
      commands.turnCard();
    },
    r: commands.returnPawn,
    c: commands.openChat,
    o: commands.point,
    l: commands.toggleLegend,
    f: commands.toggleView,
    "+": zoomIn,
    "=": zoomIn,
    "-": () => view.zoom(-1),
    x: commands.toggleText,
    d: commands.sayPlace,
    a: commands.sayMoves,
    w: commands.sayWays,
    t: commands.sayStatus,
  });

  bindGamepad({
    ...moves((/** @type {Set<string>} */ held) => held.has("rt")),
    // The colours of an Xbox pad's buttons, as near as they go.
    y: yellow,
    b: orange,
    a: green,
    x: purple,
    lb: explore,
    rb: escalator,
    lt: vortex,
    rt() {
      const focus = document.activeElement;
      if (focus instanceof HTMLButtonElement && !controls.aim) focus.click();
      onBoard(() => controls.confirm())();
    },
    select: pickButton,
    start: commands.toggleHelp,
    ls() {
      commands.returnPawn();
      commands.turnCard();
    },
    rs: commands.toggleView,
  });
}
