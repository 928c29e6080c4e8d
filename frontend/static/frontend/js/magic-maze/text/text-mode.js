/**
 * The match for a screen reader. A live region always tells the news. Text mode adds every move,
 * and shows the words on screen.
 */

import { element, part } from "../../dom.js";
import { format, gettext } from "../../i18n.js";
import { Preference } from "../../play/preference.js";
import { isolated } from "../../play/words.js";
import { formatClock, remainingMs } from "../model/clock.js";
import { handInWords, objectiveInWords } from "../words.js";
import {
  actInWords,
  contentsOf,
  describeDoom,
  describeMoves,
  describePlace,
  describeWays,
  labelled,
} from "./describe.js";
import { newsOf } from "./news.js";

/** @import { Controls } from "../input/controls.js" */
/** @import { Act, Colour, MatchEvent, Point } from "../model/types.js" */
/** @import { Session } from "../session.js" */

const LINES_KEPT = 12;

/** @param {string} text Each line is a new element, so the same words twice are read twice. */
export function say(text) {
  if (!text) return;
  const log = part("narration");
  log.append(element("p", {}, text));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
}

/**
 * @param {Session} session
 * @param {Controls} controls
 */
export function setUpTextMode(session, controls) {
  const mode = new Preference("text-mode");
  const showMode = () => part("narration").classList.toggle("visually-hidden", !mode.on);
  mode.bind(part("text-mode"));
  mode.addEventListener("change", () => {
    showMode();
    say(mode.on ? gettext("Text mode is on.") : gettext("Text mode is off."));
  });
  showMode();

  /** @type {(describe: (hero: Colour, at: Point) => string) => () => void} */
  const aboutHero = (describe) => () => {
    const hero = controls.selected;
    const at = hero && session.state.heroes[hero];
    if (session.state.paused_at !== null) say(gettext("The match is paused."));
    else say(hero && at ? describe(hero, at) : gettext("Choose a hero first."));
  };

  function sayStatus() {
    const { state, players, seat: me } = session;
    const left = remainingMs(state, session.now());
    const time =
      left === null
        ? gettext("No time limit.")
        : format(gettext("%(time)s left."), { time: formatClock(left) });
    const hands = players.map(({ name }, seat) =>
      labelled(seat === me ? gettext("You") : isolated(name), handInWords(state.hands[seat])),
    );
    const text = objectiveInWords(state);
    const objective = /[.!。！]$/.test(text) ? text : format(gettext("%(text)s."), { text });
    const doom = state.paused_at === null ? describeDoom(state) : "";
    say([time, objective, doom, ...hands].filter(Boolean).join(" "));
  }

  return {
    toggleText: () => mode.toggle(),
    sayPlace: aboutHero((hero, at) => describePlace(session.state, hero, at)),
    sayMoves: aboutHero((hero) => describeMoves(session.state, hero, controls.targets)),
    sayWays: aboutHero((hero, at) => describeWays(session.state, hero, at)),
    sayStatus,
    /** @param {MatchEvent} event */
    sayEvent: (event) => say(newsOf(session, event, mode.on)),
    /** @type {(act: Act, choice: number, choices: number) => void} */
    sayAim(act, choice, choices) {
      const { state } = session;
      const text = gettext(
        "Aiming %(move)s. There: %(place)s. Choice %(choice)s of %(choices)s. Space confirms.",
      );
      const place = contentsOf(state, act.to ?? act.from, act.hero);
      say(format(text, { move: actInWords(state, act), place, choice, choices }));
    },
  };
}
