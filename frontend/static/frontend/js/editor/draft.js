/** The drawing being edited: its undo history, and a copy in the browser until it is saved. */

import { Backup } from "./backup.js";

const MAX_UNDO = 500;

/**
 * Each moment knows the stored revision that it grew from, so that saving it cannot replace work
 * that this page has never shown.
 * @typedef {{json: string, selected: number, revision: number, precedesMerge?: boolean}} Moment
 */

/**
 * Dispatches `change` when the drawing changes, `select` when only the selected tile does, and
 * `unmerge` when Undo takes out somebody else's work.
 * @template Drawing
 */
export class Draft extends EventTarget {
  /** @type {Moment[]} */
  #past = [];
  /** @type {Moment[]} */
  #future = [];
  /** @type {unknown} */
  #lastGesture;
  #savedJson;
  #backup;
  /** The index of the tile on the easel. */
  selected = 0;

  /**
   * @param {Drawing} drawing
   * @param {number} revision The stored one that the drawing was begun from.
   * @param {string} backupKey
   */
  constructor(drawing, revision, backupKey) {
    super();
    this.value = drawing;
    this.json = JSON.stringify(drawing);
    this.revision = revision;
    this.#savedJson = this.json;
    this.#backup = new Backup(backupKey);
  }

  get isSaved() {
    return this.json === this.#savedJson;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * @param {(drawing: Drawing) => void} edit Gets a copy to change.
   * @param {{gesture?: unknown, select?: number, revision?: number}} [options] Changes in a row
   *   with the same `gesture`, such as one stroke of the brush, are undone together.
   */
  change(edit, { gesture, select = this.selected, revision = this.revision } = {}) {
    const drawing = JSON.parse(this.json);
    edit(drawing);
    const json = JSON.stringify(drawing);
    if (json === this.json) return;
    if (gesture === undefined || gesture !== this.#lastGesture) {
      this.#past = [...this.#past.slice(1 - MAX_UNDO), this.#now()];
    }
    this.#future = [];
    this.#go({ json, selected: select, revision });
    this.#lastGesture = gesture;
  }

  /** @param {unknown} gesture Takes back the changes that it is making, with no Redo. */
  cancel(gesture) {
    const before = gesture === this.#lastGesture && this.#past.pop();
    if (before) this.#go(before);
  }

  /**
   * Takes the place of the whole drawing, and can be undone.
   * @param {Drawing} drawing
   * @param {number} revision The stored one that saving it is to replace.
   */
  load(drawing, revision) {
    if (revision > this.revision) this.#savedJson = ""; // the server has moved on
    const edit = (/** @type {any} */ old) => Object.assign(old, drawing);
    this.change(edit, { select: 0, revision });
    this.revision = revision;
    this.#backUp();
  }

  /** @type {(drawing: Drawing, revision: number) => void} Loads what the server now holds. */
  adopt(drawing, revision) {
    this.load(drawing, revision);
    this.markSaved(this.json, revision);
  }

  /** @type {(drawing: Drawing, revision: number) => void} From here on, what Undo shows is saved. */
  adoptMerge(drawing, revision) {
    const { json, revision: from } = this;
    this.load(drawing, revision);
    if (json !== this.json) this.#past[this.#past.length - 1].precedesMerge = true;
    this.markSaved(this.json, revision, from);
  }

  /** @param {number} index */
  select(index) {
    this.selected = index;
    this.#lastGesture = undefined;
    this.dispatchEvent(new Event("select"));
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * @param {string} json What the server now holds. Painting may have gone on meanwhile.
   * @param {number} revision
   * @param {number} [from] The revision that it took the place of.
   */
  markSaved(json, revision, from = this.revision) {
    this.#savedJson = json;
    for (const moment of [this, ...this.#past, ...this.#future]) {
      if (moment.revision === from) moment.revision = revision;
    }
    this.#backUp();
  }

  /** Brings back what an earlier visit left unsaved, and says whether there was any. */
  recover() {
    const kept = this.#backup.takeOver();
    if (!kept || kept.json === this.json) return false;
    // Its own revision, so that saving it cannot silently undo what others have done since.
    this.load(JSON.parse(kept.json), kept.revision);
    return true;
  }

  /** Another tab cannot tell that this one is still open, and may have taken over its backup. */
  renewBackup() {
    if (!this.#backup.isKept) this.#backUp();
  }

  #now() {
    return { json: this.json, selected: this.selected, revision: this.revision };
  }

  /** @type {(from: Moment[], to: Moment[]) => void} */
  #travel(from, to) {
    const moment = from.pop();
    if (!moment) return;
    to.push(this.#now());
    this.#go(moment);
    if (moment.precedesMerge) this.dispatchEvent(new Event("unmerge"));
  }

  /** @param {Moment} moment */
  #go({ json, selected, revision }) {
    this.revision = revision;
    this.json = json;
    this.value = /** @type {Drawing} */ (JSON.parse(json));
    this.selected = selected;
    this.#lastGesture = undefined;
    this.#backUp();
    this.dispatchEvent(new Event("change"));
  }

  #backUp() {
    this.#backup.keep(this.isSaved ? null : { json: this.json, revision: this.revision });
  }
}
