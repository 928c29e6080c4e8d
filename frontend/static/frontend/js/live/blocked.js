/** Names the cause when a school's filter or the browser keeps the games from working. */

import { element } from "../dom.js";
import { gettext } from "../i18n.js";
import { serverAnswers } from "./retry.js";

const SOCKET_PATIENCE_MS = 7000;

export function checkCookies() {
  // Some browsers that refuse them still claim `navigator.cookieEnabled`.
  if (document.cookie || takesACookie()) return;
  warn(gettext("This browser blocks cookies. Allow them for this site, then reload the page."));
}

function takesACookie() {
  // biome-ignore lint/suspicious/noDocumentCookie: iOS 15 has no Cookie Store.
  document.cookie = "probe=1; max-age=1; SameSite=Lax";
  return document.cookie !== "";
}

/**
 * Warns if pages load and yet a first socket does not open.
 * @returns {() => void} Call it when the socket has opened, or is no longer wanted.
 */
export function expectSocket() {
  let isSettled = false;
  /** @type {Element | undefined} */
  let warning;
  setTimeout(async () => {
    if (isSettled || !(await serverAnswers()) || isSettled) return;
    warning = warn(
      gettext(
        "The game cannot connect. This network may block WebSockets: try another network, or tell whoever runs it.",
      ),
    );
  }, SOCKET_PATIENCE_MS);
  return () => {
    isSettled = true;
    warning?.remove();
  };
}

/** @param {string} text */
function warn(text) {
  if (document.querySelector(".blocked")) return undefined;
  const warning = element("p", { class: "notice error blocked", role: "alert" }, text);
  document.querySelector("main")?.prepend(warning);
  return warning;
}
