/** A party's big screen. It looks once a second, however fast people move. */

import { find, findAll, part } from "../dom.js";
import { postInPlace } from "../live/in-place.js";
import { LiveRegions } from "../live/regions.js";
import { stayAwake } from "../live/wake-lock.js";
import { rivalColour } from "../maze/draw.js";
import { audioTime, muted } from "../play/sound.js";
import { paintArt } from "../show/art.js";
import { Clocks } from "../show/clocks.js";
import { Lanes } from "../show/lanes.js";
import { Cues, fit } from "../show/staging.js";

const page = find(document, "[data-party]");
const stage = find(page, "#stage");
const regions = new LiveRegions(100, follow, { pollMs: 1000 });
const track = find(page, ".lanes", HTMLCanvasElement);
const [lanes, cues, clocks] = [new Lanes(track), new Cues(), new Clocks(part("callout"))];

/** @type {Element | null} */
let scene = null;
let round = "";

postInPlace(page, find(page, "#party-problem"), () => regions.refresh());
muted.bind(part("mute"));
addEventListener("pageshow", () => regions.refresh());
addEventListener("resize", () => fit(stage));
follow();

function follow() {
  stayAwake();
  part("silent").hidden = muted.on || audioTime() !== undefined;
  if (scene === stage.firstElementChild) return;
  scene = stage.firstElementChild;
  const replay = stage.querySelector("[data-shown-replay]")?.getAttribute("href");
  if (replay) location.replace(replay);
  showRace();
  paintArt(stage);
  clocks.follow(stage);
  fit(stage);
  cues.play(stage);
}

/** The canvas outlasts the scene, so that its smileys keep running. */
function showRace() {
  const [race] = findAll(stage, "[data-race]");
  race?.append(track);
  track.hidden = !race;
  if (round !== race?.dataset.race) lanes.show([]);
  round = race?.dataset.race ?? "";
  lanes.show(findAll(stage, "[data-racer]").map(racerIn));
}

/** @param {HTMLElement} line */
function racerIn(line) {
  const { racer, done, place, status } = line.dataset;
  return {
    id: Number(racer),
    name: find(line, "b").textContent ?? "",
    colour: rivalColour(Number(racer)),
    done: Number(done) / 100,
    place: Number(place) || null,
    time: find(line, ".outcome").textContent ?? "",
    isOut: !place && status !== "playing" && status !== "countdown",
  };
}
