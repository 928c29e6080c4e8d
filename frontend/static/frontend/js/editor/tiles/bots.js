/** Lets bots play the drawing, and shows how they are getting on. */

import { element, find, setText } from "../../dom.js";
import { format, gettext } from "../../i18n.js";
import { formatClock } from "../../magic-maze/model/clock.js";
import { ask, keepingUp, reporting } from "../server.js";
import { draft } from "../workbench.js";
import { offerNumbers } from "./fields.js";
import { pictures } from "./pictures.js";

/**
 * @typedef {Record<"asked" | "played" | "wins" | "dead_ends" | "out_of_time" | "stuck", number>
 *   & Record<"typical_time_ms" | "typical_left_ms", number | null> & {ended: boolean, lost: boolean}} Progress
 */

const POLL_MS = 400;
const USUAL_TEAM = 4;

const form = find(document, "#trial", HTMLFormElement);
const [level, players, matches] = ["level", "players", "count"].map((name) =>
  find(form, `[name=${name}]`, HTMLSelectElement),
);
const button = find(form, "#bots");
const report = find(form, "#report");
const advice = find(report, "#advice");
/** @type {{json: string, progress: Progress} | null} The latest play-test, and what it played. */
let latest = null;

async function playTest() {
  const url = button.dataset.url ?? "";
  const { json } = draft;
  const fields = { level: level.value, players: players.value, matches: matches.value };
  const test = { json, progress: await ask(url, { drawing: json, ...fields }) };
  latest = test;
  show();
  report.scrollIntoView({ block: "nearest" });
  // It goes on asking through a restart of the server, which then tells what became of the bots.
  await keepingUp(async () => {
    while (latest === test && !test.progress.ended) {
      await new Promise((resume) => setTimeout(resume, POLL_MS));
      test.progress = await ask(url);
      show();
    }
  })();
}

/** @param {Progress} progress */
function adviceOn({ ended, lost, asked, played, wins, dead_ends, out_of_time, stuck }) {
  if (!ended) return "";
  if (lost) return gettext("The play-test stopped with the server. Let the bots play again.");
  const worst = Math.max(dead_ends, out_of_time, stuck);
  const cut = played < asked ? gettext("The play-test was cut short. You can run it again.") : "";
  if (!played) return cut;
  let verdict = gettext("The bots got stuck. Widen narrow passages, and look at the gates.");
  if (wins >= 0.9 * played) verdict = gettext("The bots can win this set. People will be slower.");
  else if (worst === dead_ends)
    verdict = gettext("The mall often runs out of doors. Add more out doors.");
  else if (worst === out_of_time)
    verdict = gettext("Time runs out. Add hourglasses or short cuts.");
  return `${cut} ${verdict}`.trim();
}

function show() {
  if (!latest) return;
  const { progress, json } = latest;
  const { played, asked } = progress;
  const clock = (/** @type {number | null} */ ms) => (ms === null ? "–" : formatClock(ms));
  const figures = [
    [gettext("Win rate"), played ? `${Math.round((100 * progress.wins) / played)}%` : "–"],
    [gettext("Typical time"), clock(progress.typical_time_ms)],
    [gettext("Time to spare"), clock(progress.typical_left_ms)],
    [gettext("Dead ends"), progress.dead_ends],
    [gettext("Out of time"), progress.out_of_time],
    [gettext("Stuck"), progress.stuck],
  ];
  report.hidden = false;
  Object.assign(find(report, "progress"), { max: asked, value: played });
  const count = gettext("%(played)s of %(asked)s matches played");
  find(report, "#played").textContent = format(count, { played, asked });
  find(report, "dl").replaceChildren(
    ...figures.map(([name, value]) =>
      element("div", {}, element("dt", {}, `${name}`), element("dd", {}, `${value}`)),
    ),
  );
  const text =
    json === draft.json ? adviceOn(progress) : gettext("You have changed the set since.");
  setText(advice, text);
}

button.addEventListener("click", reporting(playTest));
pictures.addEventListener("change", () => {
  const [least, most] = pictures.rules.players;
  const teams = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  offerNumbers(level, pictures.rules.levels);
  offerNumbers(players, teams, USUAL_TEAM);
  show();
});
