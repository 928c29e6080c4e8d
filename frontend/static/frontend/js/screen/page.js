/**
 * A lobby's shared screen. It is one page from match to match, since a browser would ask again for
 * sound and for the full screen on the next.
 */

import { part } from "../dom.js";
import { LiveRegions } from "../live/regions.js";
import { LiveSocket } from "../live/socket.js";
import { noMusic } from "../magic-maze/hud/music.js";
import { bindKeys } from "../play/keys.js";
import { audioTime, muted, playSound } from "../play/sound.js";
import { showConnection } from "../play/tools.js";

/** @typedef {(root: HTMLElement, over: () => void, signal: AbortSignal) => void} OpenShow */

const REFRESH_PAUSE_MS = 200;
const SOUND_CHECK_MS = 500;

const tv = part("tv");
const regions = new LiveRegions(REFRESH_PAUSE_MS, follow);
const countPeople = () => tv.querySelectorAll(".tv-people li:not(.vacant)").length;
let people = countPeople();
/** @type {Element | null} */
let shown = null;
let stop = new AbortController();

/** Each game's markup names the script that brings it to life. */
async function follow() {
  if (countPeople() > people) playSound("item");
  people = countPeople();
  const root = tv.querySelector('[data-part="show"]');
  if (root === shown) return;
  shown = root;
  stop.abort();
  stop = new AbortController();
  const { signal } = stop;
  if (!(root instanceof HTMLElement)) return;
  /** @type {{openShow: OpenShow}} */
  const { openShow } = await import(root.dataset.script ?? "").catch(() => location.reload());
  if (!signal.aborted) openShow(root, () => regions.refresh(), signal);
}

/* eslint-disable no-restricted-properties -- used only where they exist */
const canFillScreen = document.fullscreenEnabled;
function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (canFillScreen) document.documentElement.requestFullscreen();
}
/* eslint-enable no-restricted-properties */

new LiveSocket(
  `/ws/lobbies/${tv.dataset.code}/`,
  {
    opened: () => regions.refresh(),
    status: showConnection,
    frame: ({ type }) => (type === "changed" || type === "next_match") && regions.refresh(),
  },
  { isScreen: true },
);
follow();

muted.bind(part("mute"));
noMusic.bind(part("no-music"));
part("full-screen").hidden = !canFillScreen;
part("full-screen").addEventListener("click", toggleFullScreen);
bindKeys({ m: () => muted.toggle(), f: toggleFullScreen });
// Any press lets the sound start. The button only asks for one.
setInterval(() => {
  part("wake-sound").hidden = muted.on || audioTime() !== undefined;
}, SOUND_CHECK_MS);
