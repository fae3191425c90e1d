// A value that is edited, with undo and redo, and a warning before unsaved work is lost.

import { input, onKeys } from "./controls.js";

/** @template T */
export class Edits {
  /** @type {T[]} */
  #past = [];
  /** @type {T[]} */
  #future = [];

  /**
   * @param {T} value
   * @param {() => unknown} onChange
   */
  constructor(value, onChange) {
    this.value = value;
    this.saved = value;
    this.onChange = onChange;
    input("undo").addEventListener("click", () => this.undo());
    input("redo").addEventListener("click", () => this.redo());
    onKeys({
      "Ctrl+z": () => this.undo(),
      "Ctrl+y": () => this.redo(),
      "Ctrl+Z": () => this.redo(),
    });
    addEventListener(
      "beforeunload",
      (event) => this.value === this.saved || event.preventDefault(),
    );
  }

  /**
   * Change a copy of the value, as one step to undo.
   * @param {(value: T) => unknown} edit
   */
  change(edit) {
    const copy = structuredClone(this.value);
    edit(copy);
    this.#past.push(this.value);
    this.#future = [];
    this.#become(copy);
  }

  undo() {
    this.#shift(this.#past, this.#future);
  }

  redo() {
    this.#shift(this.#future, this.#past);
  }

  /**
   * @param {T[]} from
   * @param {T[]} to
   */
  #shift(from, to) {
    const value = from.pop();
    if (value === undefined) return;
    to.push(this.value);
    this.#become(value);
  }

  /** @param {T} value */
  #become(value) {
    this.value = value;
    input("undo").disabled = !this.#past.length;
    input("redo").disabled = !this.#future.length;
    this.onChange();
  }
}
