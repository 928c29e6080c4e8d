/** Small helpers for the page. Text only ever goes in as text. */

/**
 * The element that the template promises, checked to be of the expected class.
 * @template {Element} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} [type]
 * @returns {T}
 */
export function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (found);
}

/** @type {(root: ParentNode, selector: string) => HTMLElement[]} */
export const findAll = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/**
 * The element that the page's template marks with `data-part="name"`.
 * @param {string} name
 * @param {ParentNode} [within]
 */
export function part(name, within = document) {
  return find(within, `[data-part="${name}"]`);
}

/**
 * Leaves an unchanged text alone, so that a screen reader does not say it again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Read at each use, since becoming a guest or logging in changes it. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
}

/** Tells the server one request from another. It answers a repeat as it did the first. */
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @type {Map<string, string>} The keys of requests that have had no answer, by their content. */
const unanswered = new Map();

/**
 * Posts a form to this site. Until it is answered, sending the same again does nothing more.
 * @param {string} url
 * @param {Record<string, string> | FormData} [fields] Without files.
 * @param {{headers?: Record<string, string>, keepalive?: boolean}} [options]
 */
export async function post(url, fields = {}, options = {}) {
  const body = new URLSearchParams(/** @type {Record<string, string>} */ (fields));
  body.delete("csrfmiddlewaretoken");
  const content = `${url} ${body}`;
  const key = unanswered.get(content) ?? newKey();
  unanswered.set(content, key);
  const headers = { ...options.headers, "X-CSRFToken": csrfToken(), "Idempotency-Key": key };
  const response = await fetch(url, { ...options, method: "POST", headers, body });
  if (unanswered.get(content) === key) unanswered.delete(content);
  return response;
}
