// The buttons, lists and the popup that the pages share.

import { byId, html, spaced } from "../../render/drawing.js";

/**
 * A button that ignores the second half of a double click, which would land on whatever is next.
 * @param {Node | string | (Node | string)[]} label
 * @param {() => unknown} act
 * @param {import("../../render/drawing.js").Attributes} [attributes]
 */
export function button(label, act, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, ...[label].flat());
  made.addEventListener("click", (event) => event.detail > 1 || act());
  return made;
}

/**
 * @param {(string | [value: string, label: string])[]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} change
 */
export function choice(options, chosen, change) {
  const pairs = options.map((each) => (Array.isArray(each) ? each : [each, spaced(each)]));
  const select = html(
    "select",
    {},
    ...pairs.map(([value, label]) => html("option", { value }, label)),
  );
  select.value = chosen;
  select.addEventListener("change", () => change(select.value));
  return select;
}

/**
 * @param {string} words
 * @param {HTMLElement} control
 */
export function labelled(words, control) {
  control.ariaLabel = words;
  return html("label", { class: "field" }, html("span", {}, words), control);
}

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Open the popup beside something on the screen.
 * @param {DOMRect} beside
 * @param {(Node | string)[]} content
 */
export function openPopup(beside, ...content) {
  const popup = byId("popup");
  popup.replaceChildren(...content);
  Object.assign(popup.style, { left: "0", top: "0" });
  popup.hidden = false;
  const { width, height } = popup.getBoundingClientRect();
  const pane = byId("map").getBoundingClientRect();
  const middle = beside.left + (beside.width - width) / 2;
  const left = Math.max(4, Math.min(middle, innerWidth - width - 4));
  const above = beside.top - height - 2;
  const top = above > pane.top ? above : Math.min(beside.bottom + 2, innerHeight - height);
  Object.assign(popup.style, { left: `${left}px`, top: `${Math.max(0, top)}px` });
}

export function closePopup() {
  byId("popup").hidden = true;
  byId("popup").replaceChildren();
}

/**
 * Call a function at a key, unless the user is typing. A key is spelt as in "Escape" or "Ctrl+z".
 * @param {Record<string, () => unknown>} keys
 */
export function onKeys(keys) {
  document.addEventListener("keydown", (event) => {
    const typing = /** @type {Element} */ (event.target).matches(
      "input:not([type=checkbox]), select",
    );
    const act = keys[`${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.key}`];
    if (typing || !act || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    act();
  });
}

/**
 * Ask for a line of text in the popup.
 * @param {DOMRect} beside
 * @param {string} question
 * @param {string} value
 * @param {(text: string) => unknown} then
 */
export function askForText(beside, question, value, then) {
  const box = html("input", { type: "text", value, maxlength: 60 });
  const finish = () => {
    closePopup();
    then(box.value);
  };
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") finish();
    if (key === "Escape") closePopup();
  });
  openPopup(beside, labelled(question, box), button("OK", finish, { class: "primary" }));
  box.select();
  box.focus();
}
