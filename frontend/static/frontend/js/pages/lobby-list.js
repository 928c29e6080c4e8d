/** The list of lobbies. The server draws each row once, and sends it to all who are looking. */

import { find } from "../dom.js";
import { keepingEdits } from "../live/regions.js";
import { LiveSocket } from "../live/socket.js";

const list = find(document, "#open-lobbies ul");

new LiveSocket("/ws/lobbies/", {
  frame: ({ type, codes, html }) => {
    if (type === "lobbies") keepingEdits(list, () => show(codes, html));
  },
});

/**
 * Rows keep their order, and one that has not changed is left alone: a finger may be on it.
 * @param {string[]} codes All that are listed.
 * @param {Record<string, string>} html The rows that are new or have changed.
 */
function show(codes, html) {
  for (const row of list.querySelectorAll("li")) {
    const code = row.dataset.code ?? "";
    if (!codes.includes(code) || code in html) row.remove();
  }
  for (const [index, code] of codes.entries()) {
    const next = list.children[index];
    if (next?.getAttribute("data-code") === code) continue;
    if (next) next.insertAdjacentHTML("beforebegin", html[code]);
    else list.insertAdjacentHTML("beforeend", html[code]);
  }
  list.hidden = !codes.length;
  find(document, "#open-lobbies .empty").hidden = !list.hidden;
}
