/** Play, pause, speed, step and the scrubber, for a replay of any game. */

import { find, part } from "../dom.js";
import { gettext } from "../i18n.js";
import { clamp } from "../play/grid.js";
import { nameOf } from "../play/keys.js";
import { prefersStillness } from "../play/motion.js";
import { formatSeconds } from "../play/words.js";

/** @import { Timeline } from "./timeline.js" */

// After a hidden tab or a long frame, go on from where it was.
const MAX_FRAME_MS = 250;

const TEXT_FIELDS = "textarea, [contenteditable], input:not([type=range], [type=checkbox])";

/**
 * Unlike a game's keys, these act on buttons, menus and sliders too, and repeat when held.
 * @param {Record<string, () => void>} bindings
 */
function bindEverywhere(bindings) {
  /** @param {KeyboardEvent} event */
  function take(event) {
    const { target, type, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !key) return;
    if (target instanceof Element && target.closest(TEXT_FIELDS)) return;
    const name = nameOf(event);
    const isPress = type === "keydown" && !(event.repeat && key === " ");
    // Space is taken, so Enter ticks a box.
    if (isPress && name === "enter" && target instanceof HTMLInputElement) target.click();
    if (!(name in bindings)) return;
    event.preventDefault(); // also of the release, on which a space would press a button
    if (isPress) bindings[name]();
  }
  document.addEventListener("keydown", take);
  document.addEventListener("keyup", take);
}

/** What the server put in the page. */
export function replayData() {
  return JSON.parse(find(document, "#replay-data").textContent ?? "");
}

/** @param {number} ms As the server's `duration` filter shows it. */
function formatDuration(ms) {
  const pad = (/** @type {number} */ value) => String(Math.floor(value)).padStart(2, "0");
  if (ms < 60_000) return formatSeconds(ms);
  return `${Math.floor(ms / 60_000)}:${pad((ms / 1000) % 60)}.${Math.floor((ms % 1000) / 100)}`;
}

/**
 * @param {Pick<Timeline<unknown, never>, "time" | "length" | "isAtEnd" | "seek" | "step">} timeline
 * @param {(jump: boolean) => void} show Draws the timeline's present state.
 */
export function setUpControls(timeline, show) {
  const scrubber = find(document, '[data-part="scrubber"]', HTMLInputElement);
  const speed = find(document, '[data-part="speed"]', HTMLSelectElement);
  /** @type {number | undefined} Set while it plays. */
  let frame;

  /** @param {boolean} jump */
  function update(jump) {
    const time = formatDuration(timeline.time);
    scrubber.value = String(timeline.time);
    scrubber.setAttribute("aria-valuetext", time);
    part("time").textContent = time;
    show(jump);
  }

  function pause() {
    if (frame !== undefined) cancelAnimationFrame(frame);
    frame = undefined;
    part("play").textContent = gettext("Play");
  }

  function play() {
    if (timeline.isAtEnd) seek(0);
    part("play").textContent = gettext("Pause");
    let before = performance.now();
    frame = requestAnimationFrame(function advance(now) {
      const passed = clamp(now - before, 0, MAX_FRAME_MS);
      before = now;
      timeline.seek(timeline.time + passed * Number(speed.value));
      update(false);
      if (timeline.isAtEnd) pause();
      else frame = requestAnimationFrame(advance);
    });
  }

  /** @param {number} time */
  function seek(time) {
    pause();
    timeline.seek(time);
    update(true);
  }

  /** @param {1 | -1} by */
  function step(by) {
    pause();
    timeline.step(by);
    update(by < 0);
  }

  const toggle = () => (frame === undefined ? play() : pause());
  const steps = { west: () => step(-1), east: () => step(1) };
  scrubber.max = String(timeline.length);
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  part("play").addEventListener("click", toggle);
  part("back").addEventListener("click", steps.west);
  part("forward").addEventListener("click", steps.east);
  bindEverywhere({ space: toggle, ...steps });
  for (const button of document.querySelectorAll("[data-seek]")) {
    button.addEventListener("click", () => {
      seek(Number(button.getAttribute("data-seek")));
      part("board").scrollIntoView({ block: "nearest" });
    });
  }
  /** A link may name a moment, as `#t=1500`. */
  function seekLinked() {
    const moment = /^#t=(\d+)$/.exec(location.hash);
    if (moment) seek(Number(moment[1]));
    return !!moment;
  }

  addEventListener("hashchange", seekLinked);
  update(true);
  if (!seekLinked() && !prefersStillness()) play();
}
