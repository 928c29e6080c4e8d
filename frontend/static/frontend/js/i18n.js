/** Marks text for translation. Django's catalogue supplies it, where a page has loaded one. */

/**
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(name: string) => string} get_format
 */
const page = /** @type {{django?: Partial<Catalogue>}} */ (globalThis);

/** The page's, in lower case. */
export const LANGUAGE = globalThis.document?.documentElement?.lang || "en-gb";

/** @param {string} tag */
const withoutRegion = (tag) => tag.split("-")[0];

/** @param {Intl.DateTimeFormatOptions} style In the page's language, as the reader's region has it. */
export function dateFormat(style) {
  const local = navigator.languages.find((tag) => withoutRegion(tag) === withoutRegion(LANGUAGE));
  const figures = { calendar: "gregory", numberingSystem: "latn" }; // as the server writes them
  return new Intl.DateTimeFormat(local ?? LANGUAGE, { ...style, ...figures });
}

/** @type {(number: number, places: number) => string} With the reader's decimal separator. */
export function decimal(number, places) {
  return number.toFixed(places).replace(".", page.django?.get_format?.("DECIMAL_SEPARATOR") ?? ".");
}

/** @param {string[]} items */
export function listed(items) {
  // Translators: ", " stands between the items of a list.
  return items.join(gettext(", "));
}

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
