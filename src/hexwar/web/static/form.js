// A form for the fields that a game gives its units and its state.

import { html, spaced } from "../../render/drawing.js";
import { choice, labelled } from "./controls.js";
import { capital } from "./names.js";
import { notify } from "./server.js";

/** @import { Field, Fields, Plain } from "./types.js" */

/** @param {string} text */
const listed = (text) =>
  text
    .split(",")
    .map((word) => word.trim())
    .filter(Boolean);

/**
 * @param {string} text
 * @param {(value: string) => Plain} read
 */
const paired = (text, read) =>
  Object.fromEntries(
    listed(text).map((pair) => {
      const [key, value] = pair.split("=").map((half) => half.trim());
      if (value === undefined) throw new SyntaxError(`write ${key} = VALUE`);
      return [key, read(value)];
    }),
  );

/** @param {string} text */
const number = (text) => (/^[+-]?\d+$/.test(text) ? Number(text) : text);

/** @param {Plain} value */
const spelt = (value) =>
  Object.entries(value ?? {})
    .map((pair) => pair.join(" = "))
    .join(", ");

/** @type {Record<string, {show: (value: Plain) => string, read: (text: string) => Plain, like?: string}>} */
const TYPED = {
  number: { show: String, read: (text) => number(text || "0") },
  text: { show: String, read: (text) => text },
  words: { show: (value) => [value].flat().join(", "), read: listed, like: "a, b" },
  counts: { show: spelt, read: (text) => paired(text, number), like: "a = 1, b = 2" },
  pairs: { show: spelt, read: (text) => paired(text, String), like: "a = x, b = y" },
  json: { show: (value) => JSON.stringify(value), read: JSON.parse, like: "JSON" },
};

/**
 * @param {Field} field
 * @param {Plain} value
 * @param {(value: Plain) => void} set
 */
function control(field, value, set) {
  if (field.kind === "choice") return choice(field.options, String(value), set);
  if (field.kind === "flag") {
    const box = html("input", { type: "checkbox", checked: value === true });
    box.addEventListener("change", () => set(box.checked));
    return box;
  }
  const { show, read, like } = TYPED[field.kind];
  const type = field.kind === "number" ? "number" : "text";
  const box = html("input", {
    type,
    value: show(value),
    placeholder: like,
    list: `usual-${field.name}`,
  });
  box.addEventListener("change", () => {
    try {
      set(read(box.value.trim()));
    } catch (error) {
      notify(`${spaced(field.name)}: ${error instanceof Error ? error.message : error}`);
    }
  });
  return box;
}

/**
 * Fill an element with a control for each field. The one that had the focus keeps it.
 * @param {HTMLElement} parent
 * @param {Field[]} fields
 * @param {Fields} values
 * @param {(changes: Fields) => void} change
 */
export function fillForm(parent, fields, values, change) {
  const focused = parent.contains(document.activeElement) && document.activeElement?.ariaLabel;
  const rows = fields.map((field) => {
    const made = control(field, values[field.name] ?? field.default, (value) =>
      change({ [field.name]: value }),
    );
    const row = labelled(capital(spaced(field.name)), made);
    const usual = field.options.map((value) => html("option", { value }));
    row.append(html("datalist", { id: `usual-${field.name}` }, ...usual));
    return { row, made };
  });
  parent.replaceChildren(...rows.map(({ row }) => row));
  rows.find(({ made }) => made.ariaLabel === focused)?.made.focus();
}

/**
 * Some values with changes made, and without those that are the default.
 * @param {Field[]} fields
 * @param {Fields} values
 * @param {Fields} changes
 * @returns {Fields}
 */
export function changed(fields, values, changes) {
  const usual = new Map(fields.map((field) => [field.name, JSON.stringify(field.default)]));
  const all = Object.entries({ ...values, ...changes });
  return Object.fromEntries(
    all.filter(([name, value]) => JSON.stringify(value) !== usual.get(name)),
  );
}
