/** After a match, the screen plays it again, and again, until the next one starts. */

import { part } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { prefersStillness } from "../play/motion.js";
import { Timeline } from "../replay/timeline.js";

// The ending stays for this long, before the first replay and between two.
const REST_MS = 6000;
// A longer match is played faster.
const LONGEST_MS = 40_000;
const FRAME_MS = 40;

/** @type {(ms: number) => Promise<void>} */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @template State
 * @param {HTMLElement} root
 * @param {(state: State, event: any) => State} reduce
 * @param {(state: State, time: number, jump: boolean) => void} show
 * @param {AbortSignal} signal
 */
export async function replay(root, reduce, show, signal) {
  let data;
  do {
    await wait(REST_MS);
    data = await fetch(`/api/v1/matches/${root.dataset.matchId}/replay/`, { signal })
      .then((response) => (response.ok ? response.json() : undefined))
      .catch(() => undefined); // offline for now
    if (signal.aborted) return;
  } while (!data);

  const timeline = new Timeline(/** @type {State} */ (data.state), data.events, reduce);
  const speed = Math.max(1, Math.ceil(timeline.length / LONGEST_MS));
  const badge = part("replay", root);
  badge.textContent =
    speed > 1 ? format(gettext("Replay ×%(speed)s"), { speed }) : gettext("Replay");
  do {
    const since = performance.now();
    badge.hidden = false;
    timeline.seek(0);
    show(timeline.state, timeline.start, true);
    while (!timeline.isAtEnd && !signal.aborted) {
      await wait(FRAME_MS);
      const before = timeline.state;
      timeline.seek((performance.now() - since) * speed);
      if (timeline.state !== before) show(timeline.state, timeline.start + timeline.time, false);
    }
    badge.hidden = true;
    await wait(REST_MS);
  } while (!signal.aborted && !prefersStillness());
}
