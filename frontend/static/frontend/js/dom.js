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

/**
 * Posts a form to this site.
 * @param {string} url
 * @param {Record<string, string>} [fields]
 * @param {RequestInit} [options]
 */
export function post(url, fields = {}, options = {}) {
  const headers = { "X-CSRFToken": csrfToken() };
  const body = new URLSearchParams(fields);
  return fetch(url, { method: "POST", headers, body, ...options });
}
