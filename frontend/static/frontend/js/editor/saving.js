/** Saving and publishing, and the questions that either may raise. */

import { find } from "../dom.js";
import { gettext } from "../i18n.js";
import { notify, withdraw } from "./notice.js";
import { ask, reporting } from "./server.js";
import { drawThumbnails } from "./thumbnails.js";

/** @import { Draft } from "./draft.js" */
/** @import { Question, Standing } from "./types.js" */

const dialog = find(document, "#question", HTMLDialogElement);

/**
 * Gives the function that saves. It takes the request's further fields, such as `publish`.
 * @param {Draft<any>} draft
 * @param {Record<string, string>} urls
 * @param {(standing: Standing) => void} showStanding
 */
export function saver(draft, urls, showStanding) {
  let isSaving = false;
  /** @type {Record<string, string> | null} Those of what was pressed during a save. */
  let waiting = null;
  /** @type {Record<string, string>} Those of the save that was questioned. */
  let asked = {};

  /** @param {Record<string, string>} more */
  async function store(more) {
    if (isSaving) {
      waiting = { ...waiting, ...more };
      notify(gettext("Still saving…"));
      return;
    }
    isSaving = true;
    const refusal = await reporting(() => send(more))();
    const next = waiting;
    [isSaving, waiting] = [false, null];
    if (refusal?.question) {
      asked = { ...more, ...next, seen: `${refusal.question.revision}` };
      put(refusal.message, refusal.question);
    } else if (next) store(next);
  }

  /** @param {Record<string, string>} more */
  async function send(more) {
    const { json, revision } = draft;
    const answer = await ask(urls.save, { drawing: json, revision: `${revision}`, ...more });
    if (!answer.merged) draft.markSaved(json, answer.standing.revision, revision);
    // What was painted meanwhile stays, and is merged by the next save.
    else if (json === draft.json) draft.adoptMerge(answer.merged, answer.standing.revision);
    showStanding(answer.standing);
    notify(answer.message, answer.merged ? "" : "good");
    if (answer.merged && waiting?.publish) {
      waiting = null; // a merge is never published unseen
      notify(`${answer.message} ${gettext("Look it over, and publish again.")}`);
    }
  }

  /** @type {Record<string, () => unknown>} */
  const choices = {
    mine: () => store({ ...asked, prefer: "mine" }),
    theirs: () => store({ ...asked, prefer: "theirs" }),
    publish: () => store({ ...asked, new_boards: "1" }),
    load: reporting(async () => {
      const { drawing, standing } = await ask(urls.drawing);
      draft.adopt(drawing, standing.revision);
      showStanding(standing);
      notify(gettext("This is their drawing. Undo brings yours back."));
    }),
    copy: reporting(async () => {
      const { url } = await ask(urls.copy, { drawing: draft.json });
      draft.markSaved(draft.json, draft.revision);
      location.assign(url);
    }),
  };
  dialog.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    dialog.close();
    choices[target.value]?.();
  });
  return store;
}

/** @type {(message: string, question: Question) => void} Its markup is the server's, escaped. */
function put(message, { about, sides = "" }) {
  withdraw();
  find(dialog, "#question-text").textContent = message;
  find(dialog, "#sides").innerHTML = sides;
  for (const part of dialog.querySelectorAll("[data-about]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-about~=${about}]`));
  }
  if (!dialog.open) dialog.showModal();
  drawThumbnails(dialog);
}
