/** What every page has: times in the reader's zone, notices, safe forms, and buttons that share. */

import { dateFormat } from "../i18n.js";
import { checkCookies } from "../live/blocked.js";
import "../share.js";
import "./app.js";
import "./forms.js";
import "./language.js";
import { watchNotices } from "./notices.js";

document.documentElement.classList.add("scripted");
checkCookies();

const board = document.getElementById("notices");
if (board) watchNotices(board);

const dates = dateFormat({ dateStyle: "medium" });
const times = dateFormat({ dateStyle: "medium", timeStyle: "short" });
for (const time of document.querySelectorAll("time")) {
  const style = time.dataset.local === "date" ? dates : times;
  if ("local" in time.dataset) time.textContent = style.format(new Date(time.dateTime));
}
