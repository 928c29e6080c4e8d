/** Has the server check the drawing whenever painting pauses, and lists what it finds. */

import { element, find, setText } from "../dom.js";
import { format, gettext, ngettext } from "../i18n.js";
import { ask, keepingUp } from "./server.js";
import { draft, urls } from "./workbench.js";

/** @import { Problem } from "./types.js" */

const PAUSE_MS = 250;

/**
 * @param {(problems: Problem[]) => void} found
 * @param {(problem: Problem) => void} visit Shows where a problem is.
 */
export function watchChecks(found, visit) {
  const list = find(document, "#problems");
  let timer = 0;

  const check = keepingUp(async () => {
    const { json } = draft;
    /** @type {{problems: Problem[]}} */
    const { problems } = await ask(urls.check, { drawing: json });
    if (json !== draft.json) return;
    showVerdict(problems.length);
    list.replaceChildren(...problems.map((each) => element("li", {}, entry(each, visit))));
    list.ariaBusy = null;
    found(problems);
  });

  find(document, "#trial").addEventListener("submit", (event) => {
    if (list.ariaBusy || !list.children.length) return;
    event.preventDefault();
    list.scrollIntoView({ block: "center" }); // on a phone, the reason is below the fold
  });

  draft.addEventListener("change", () => {
    list.ariaBusy = "true";
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  });
}

/** @param {number} count */
function showVerdict(count) {
  const verdict = find(document, "#verdict");
  const bad = ngettext(
    "%(count)s problem to fix before you can play.",
    "%(count)s problems to fix before you can play.",
    count,
  );
  const text = count ? format(bad, { count }) : gettext("No problems. It is ready to play.");
  setText(verdict, text);
  verdict.className = count ? "bad" : "good";
  for (const button of document.querySelectorAll("[data-needs-clean]")) {
    button.toggleAttribute("disabled", count > 0);
  }
}

/** @type {(problem: Problem, visit: (problem: Problem) => void) => HTMLElement} */
function entry(problem, visit) {
  const { tile, square, message } = problem;
  const place = [tile, square && `[${square.join(", ")}]`].filter(Boolean).join(" ");
  if (!place) return element("p", {}, message);
  const button = element("button", { type: "button" }, element("b", {}, place), " ", message);
  button.addEventListener("click", () => visit(problem));
  return button;
}
