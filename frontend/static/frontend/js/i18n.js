/** Marks text for translation. Django's catalogue supplies it, where a page has loaded one. */

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */
const page = /** @type {{django?: Partial<Catalogue>}} */ (globalThis);

/** @param {string} text */
export function gettext(text) {
  return page.django?.gettext?.(text) ?? text;
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  return page.django?.ngettext?.(one, many, count) ?? (count === 1 ? one : many);
}

/**
 * Fills in placeholders such as `%(name)s`.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function format(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}
