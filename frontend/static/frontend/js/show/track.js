/** Where each racer is on a big screen's track, between reports that come about once a second. */

/**
 * @typedef {object} Racer
 * @property {number} id
 * @property {string} name
 * @property {string} colour
 * @property {number} done How much of the way, from 0 to 1. It says nothing of the maze.
 * @property {number | null} place Once they have finished.
 * @property {string} time As it is shown with the place.
 * @property {boolean} isOut They will not finish.
 */

/** @typedef {Racer & {from: number, since: number, until: number, slot: number}} Run */

// A little longer than between two reports, so that nobody stops and starts.
export const GLIDE_MS = 1150;
const MOST_WITH_OWN_LANE = 32;
const SHARED_LANES = 20;

/** @param {number} racers A crowd shares lanes. */
export function laneCount(racers) {
  if (racers <= MOST_WITH_OWN_LANE) return Math.max(1, racers);
  return Math.ceil(racers / Math.ceil(racers / SHARED_LANES));
}

/** @type {(run: Run, now: number) => number} */
export function doneAt({ from, done, since, until }, now) {
  return now >= until ? done : from + ((done - from) * Math.max(0, now - since)) / (until - since);
}

/**
 * Sends everybody on from where they are shown. Those who have finished since the last report cross
 * the line one after another, and each gets a `slot` in the list of places.
 * @param {Run[]} runs Empty at first, when everybody is simply put where they are.
 * @param {Racer[]} racers
 * @param {number} now
 * @returns {Run[]}
 */
export function follow(runs, racers, now) {
  const before = new Map(runs.map((run) => [run.id, run]));
  const finished = racers.filter(({ place }) => place);
  finished.sort((a, b) => Number(a.place) - Number(b.place));
  const arriving = finished.filter(({ id }) => !before.get(id)?.place);
  const crossings = runs.filter(({ place }) => place).map(({ until }) => until);
  const lineIsFree = Math.max(now + GLIDE_MS / 3, ...crossings);
  const gap = Math.max(1, now + GLIDE_MS - lineIsFree) / arriving.length;
  return racers.map((racer) => {
    const [run, slot] = [before.get(racer.id), finished.indexOf(racer)];
    if (!run) return { ...racer, slot, from: racer.done, since: -Infinity, until: -Infinity };
    if (run.place) return { ...run, ...racer, slot };
    const until = racer.place ? lineIsFree + gap * (arriving.indexOf(racer) + 1) : now + GLIDE_MS;
    return { ...racer, slot, from: doneAt(run, now), since: now, until };
  });
}
