/** A host's controls: the people of a party, its settings and its rounds. */

import { find } from "../dom.js";
import { postInPlace } from "../live/in-place.js";
import { LiveRegions } from "../live/regions.js";
import { stayAwake } from "../live/wake-lock.js";

const page = find(document, "[data-party]");

const regions = new LiveRegions(100, stayAwake, { pollMs: 2500 });
postInPlace(page, find(page, "#party-problem"), (form, isDone) => {
  if (isDone) form.closest("dialog")?.removeAttribute("open");
  if (isDone && form.elements.namedItem("username")) form.reset();
  regions.refresh();
});
addEventListener("pageshow", () => regions.refresh());

page.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button) return;
  if (button.dataset.person) edit(button);
  else if (button.type === "button") button.closest("dialog")?.removeAttribute("open");
});

/** @param {HTMLButtonElement} person */
function edit(person) {
  const dialog = find(page, "#person");
  const table = find(dialog, "#person-table", HTMLInputElement);
  table.max = find(page, "[data-next-table]").dataset.nextTable ?? "";
  table.value = table.max && (person.dataset.table ?? "");
  find(dialog, ".field ~ .field").hidden = !table.value;
  find(dialog, "[data-problem]").textContent = "";
  const verbs = person.dataset.verbs?.split(" ") ?? [];
  for (const button of dialog.querySelectorAll("button[data-verb]")) {
    const verb = button.getAttribute("data-verb") ?? "";
    button.setAttribute("value", `${verb}:${person.dataset.person}`);
    button.toggleAttribute("hidden", !verbs.includes(verb));
  }
  dialog.setAttribute("open", "");
  const name = find(dialog, "#person-name", HTMLInputElement);
  name.value = person.dataset.name ?? "";
  name.focus();
}
