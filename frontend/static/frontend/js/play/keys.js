/** Game keys: the same on every keyboard layout, and never in the way of typing or the browser. */

/** @type {Record<string, import("./grid.js").Direction>} */
export const ARROWS = {
  ArrowUp: "north",
  ArrowRight: "east",
  ArrowDown: "south",
  ArrowLeft: "west",
};
/** @type {Record<string, string>} */
const NAMES = { ...ARROWS, " ": "space", Enter: "enter", Escape: "escape", "?": "?" };
const TYPING = "input, textarea, select, [contenteditable], dialog[open]";
const PRESSABLE = "button, a[href], summary";
const SCROLLABLE = ".chat-lines";

/**
 * A letter is the one printed on the key, so E is E on Dvorak. Digits go by their place, since
 * AZERTY needs Shift for them, and so do letters on layouts that have no Latin ones.
 * @param {KeyboardEvent} event
 */
export function nameOf({ key, code }) {
  if (key in NAMES) return NAMES[key];
  if (/^Digit[1-4]$/.test(code)) return code.slice(-1); // on a Czech keyboard, 1 prints "+"
  if (/^[a-z+-]$/i.test(key)) return key.toLowerCase();
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code);
  if (digit) return digit[1];
  // Hebrew has an apostrophe where W is.
  const letter = /^[\P{ASCII}']$/u.test(key) && /^Key([A-Z])$/.exec(code);
  return (letter ? letter[1] : key).toLowerCase();
}

/**
 * A held key acts once. A bound key never scrolls the page.
 * @param {Record<string, (press: {shift: boolean}) => void>} bindings By name: `north`, `east`,
 *   `south` and `west` for the arrows, `space`, `enter`, `escape`, `?`, a digit or a small letter.
 */
export function bindKeys(bindings) {
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const focus = event.target instanceof Element ? event.target : document.body;
    // Autofill sends key events that name no key.
    if (focus.closest(TYPING) || !event.key) return;
    const name = nameOf(event);
    if (!Object.hasOwn(bindings, name)) return;
    if ((name === "space" || name === "enter") && focus.closest(PRESSABLE)) return;
    if ((name === "north" || name === "south") && focus.closest(SCROLLABLE)) return;
    event.preventDefault();
    if (!event.repeat) bindings[name]({ shift: event.shiftKey });
  });
}
