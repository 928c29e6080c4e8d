/** What both editors have: the title, undo and redo, saving, publishing and versions. */

import { csrfToken, element, find } from "../dom.js";
import { format, gettext } from "../i18n.js";
import { nameOf } from "../play/keys.js";
import { Draft } from "./draft.js";
import { notify } from "./notice.js";
import { saver } from "./saving.js";
import { ask, reporting } from "./server.js";

/** @import { Opening, Standing } from "./types.js" */

const root = find(document, "#editor");
export const urls = /** @type {Record<string, string>} */ (root.dataset);
/** @type {Opening<any, any>} */
export const opening = JSON.parse(find(document, "#start").textContent ?? "");

/** @type {Draft<any>} */
export const draft = new Draft(opening.drawing, opening.standing.revision, opening.backupKey);

const [undo, redo, save, publish] = ["#undo", "#redo", "#save", "#publish"].map((id) =>
  find(root, id, HTMLButtonElement),
);
const title = find(root, "#title", HTMLInputElement);
const versions = find(root, "#versions");

/** Call once the page's own parts are listening to the draft. */
export function openWorkbench() {
  showStanding(opening.standing);
  draft.addEventListener("change", showState);
  if (draft.recover()) {
    notify(gettext("Your unsaved changes from last time are back. Undo drops them."));
  } else {
    draft.dispatchEvent(new Event("change"));
  }
}

/**
 * Ties a text field to a name in the drawing. A name cannot be empty, so that is not passed on.
 * @param {HTMLInputElement} field
 * @param {() => string} read
 * @param {(drawing: any, name: string) => void} write
 */
export function bindName(field, read, write) {
  const show = () => {
    if (field.value.trim() !== read()) field.value = read();
  };
  field.addEventListener("input", () => {
    const name = field.value.trim();
    if (name) draft.change((drawing) => write(drawing, name), { gesture: field });
  });
  field.addEventListener("blur", show);
  for (const type of ["change", "select"]) draft.addEventListener(type, show);
}

function showState() {
  undo.disabled = !draft.canUndo;
  redo.disabled = !draft.canRedo;
  find(root, "#unsaved").classList.toggle("shown", !draft.isSaved);
}

/** @param {Standing} standing Its markup comes from the server's templates, escaped. */
function showStanding(standing) {
  find(root, "#status").innerHTML = standing.status;
  versions.innerHTML = standing.versions;
  if (versions.querySelector("li")) root.querySelector("#delete")?.remove();
  showState();
}

const store = saver(draft, urls, showStanding);

/** @param {Record<string, string>} [fields] */
function saveAll(fields = {}) {
  // A field that is still being typed in has not told of its change yet.
  const typing = document.activeElement;
  if (typing?.matches("[type=number]"))
    typing.dispatchEvent(new Event("change", { bubbles: true }));
  store(fields);
}

/** @param {string} number */
async function loadVersion(number) {
  const { drawing, standing } = await ask(`${urls.drawing}?number=${number}`);
  draft.load(drawing, standing.revision);
  showStanding(standing);
  const message = gettext("This is version %(number)s. Publish it to go back to it, or undo.");
  notify(format(message, { number }));
}

bindName(
  title,
  () => draft.value.title,
  (drawing, name) => Object.assign(drawing, { title: name }),
);
undo.addEventListener("click", () => draft.undo());
redo.addEventListener("click", () => draft.redo());
save.addEventListener("click", () => saveAll());
publish.addEventListener("click", () => saveAll({ publish: "1" }));

root.addEventListener("click", ({ target }) => {
  const { version } = target instanceof HTMLButtonElement ? target.dataset : {};
  if (version) reporting(() => loadVersion(version))();
});

find(root, "#palette").addEventListener("submit", (event) => event.preventDefault());
for (const form of root.querySelectorAll("form[data-posts-drawing]")) {
  const drawing = element("input", { type: "hidden", name: "drawing" });
  const token = element("input", { type: "hidden", name: "csrfmiddlewaretoken" });
  form.append(drawing, token);
  form.addEventListener("submit", () => {
    drawing.value = draft.json;
    token.value = csrfToken();
  });
}

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const key = nameOf(event);
  if (key === "s") saveAll();
  else if (key === "y" || (key === "z" && event.shiftKey)) draft.redo();
  else if (key === "z") draft.undo();
  else return;
  event.preventDefault();
});

draft.addEventListener("unmerge", () =>
  notify(gettext("That took out the other editor’s changes. Redo brings them back.")),
);
addEventListener("storage", () => draft.renewBackup());
addEventListener("beforeunload", (event) => {
  if (!draft.isSaved) event.preventDefault();
});
