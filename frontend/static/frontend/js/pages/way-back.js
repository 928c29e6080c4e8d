/** Keeps a player at their table on any other page, and calls them back when it plays again. */

import { find, part } from "../dom.js";
import { gettext } from "../i18n.js";
import { goToNextMatch } from "../live/next-match.js";
import { LiveSocket } from "../live/socket.js";
import { playSound } from "../play/sound.js";

const bar = find(document, ".way-back[data-table]");
const table = `/${bar.dataset.table}/`;
const stay = bar.querySelector("button[hidden]"); // strangers play on only if they choose to

let socket = connect();

// A page that the browser has put aside must not hold the seat.
addEventListener("pagehide", () => socket.close());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) socket = connect();
});

function connect() {
  return new LiveSocket(`/ws${table}`, {
    frame: ({ type, match }) => {
      if (type === "next_match") follow(`/matches/${match}/`);
      else if (stay && (type === "changed" || type === "snapshot")) lookWhoStays(stay);
      else if (type === "notice") leaveIfOver();
    },
  });
}

/** @param {string} url Whoever is writing, such as a report, goes when they have done. */
function follow(url) {
  find(bar, "a").setAttribute("href", url);
  if ([...document.querySelectorAll("textarea")].some(({ value }) => value)) {
    call(gettext("Your next match is starting!"));
  } else {
    goToNextMatch(url);
  }
}

/** @param {Element} button */
async function lookWhoStays(button) {
  if (!button.hasAttribute("hidden")) return;
  const answer = await fetch(`${table}result/`).catch(() => null);
  if (!(await answer?.text())?.includes("data-staying")) return;
  button.removeAttribute("hidden");
  call(gettext("The others want to play again!"));
}

async function leaveIfOver() {
  const answer = await fetch(table, { method: "HEAD" }).catch(() => null);
  if (answer?.status !== 404) return;
  socket.close();
  bar.remove();
}

/** @param {string} text */
function call(text) {
  bar.classList.add("calling");
  part("table-news", bar).textContent = text;
  playSound("signal");
}
