/** The editor's requests. Whatever goes wrong becomes a `Refusal` that can be shown as it is. */

import { post } from "../dom.js";
import { gettext } from "../i18n.js";
import { notify, withdraw } from "./notice.js";

/** @import { Question } from "./types.js" */

const RETRY_MS = 3000;

class Refusal extends Error {
  /**
   * @param {string} message
   * @param {{question?: Question, mayPass?: boolean}} [more] A `question` if the sender must
   *   choose first. `mayPass` if the same request could succeed later.
   */
  constructor(message, { question, mayPass = false } = {}) {
    super(message);
    this.question = question;
    this.mayPass = mayPass;
  }
}

/**
 * @param {string} url
 * @param {Record<string, string>} [fields] With none, it is a GET.
 * @returns {Promise<any>}
 */
export async function ask(url, fields) {
  const response = await (fields ? post(url, fields) : fetch(url)).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  if (body?.message) throw new Refusal(body.message, { question: body.question });
  if (response?.status === 404) {
    const gone = gettext(
      "Somebody has deleted this design. Save your drawing as a copy to keep it.",
    );
    throw new Refusal(gone, { question: { about: "gone" } });
  }
  const kept = gettext("Your drawing is kept in this browser.");
  throw new Refusal(`${explain(response)} ${kept}`, { mayPass: true });
}

/** @param {Response | null} response */
function explain(response) {
  if (response?.redirected) return gettext("You are logged out. Log in again in another tab.");
  if (response?.status === 403) return gettext("You are not allowed to do that.");
  return gettext("The server does not answer.");
}

/**
 * Wraps a task so that its refusal is shown.
 * @param {() => Promise<unknown>} task
 * @returns {() => Promise<Refusal | null>}
 */
export function reporting(task) {
  return async () => {
    try {
      await task();
      return null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message, "bad");
      return error;
    }
  };
}

/**
 * Gives a function that runs a task, never twice at once: calls made meanwhile cost one more run.
 * While the server is away, it keeps trying.
 * @param {() => Promise<void>} task
 */
export function keepingUp(task) {
  let [isRunning, isWanted] = [false, false];
  /** @type {Refusal | null} */
  let trouble = null;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      const before = trouble;
      trouble = await reporting(task)();
      if (before && !trouble) withdraw(before.message);
      if (trouble?.mayPass) {
        isWanted = true;
        await new Promise((resume) => setTimeout(resume, RETRY_MS));
      }
    }
    isRunning = false;
  };
}
