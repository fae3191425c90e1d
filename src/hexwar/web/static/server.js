// Talking to the server, and telling the user when it says no.

import { byId, html } from "../../render/drawing.js";
import { named, sentence } from "./names.js";

const NOTICE_SECONDS = 8;

class Refusal extends Error {
  /** @param {{reason: string, rule?: string}} answer */
  constructor({ reason, rule }) {
    super(reason);
    this.rule = rule ?? "";
  }
}

/**
 * The server's answer: to a POST if there is a body. Throws a `Refusal` if it says no.
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function ask(path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(
    path,
    body && { method: "POST", headers, body: JSON.stringify(body) },
  );
  if (response.ok) return response.json();
  throw new Refusal(await response.json().catch(() => ({ reason: response.statusText })));
}

let noticeTimer = 0;

/**
 * Show a line over the map for a while, or with no words clear it.
 * @param {string} words
 * @param {string} [citation]
 * @param {"bad" | "good" | "news"} [mood]
 */
export function notify(words, citation = "", mood = "bad") {
  const notice = byId("notice");
  notice.replaceChildren(...sentence(words), citation && html("small", {}, ...named(citation)));
  notice.className = mood;
  notice.hidden = !words;
  clearTimeout(noticeTimer);
  if (words) noticeTimer = setTimeout(() => notify(""), NOTICE_SECONDS * 1000);
}

/**
 * @param {string} rule
 * @param {Record<string, string>} titles
 */
export const cited = (rule, titles) =>
  rule && `Rule ${rule}${Object.hasOwn(titles, rule) ? `: ${titles[rule]}` : ""}`;

/**
 * A refusal that no rule explains quotes actions as a script spells them, which a click never did.
 * @param {string} reason
 */
const withoutNotation = (reason) =>
  reason.replace(/^'.*?' is not allowed: (.*?) \([^()]*\)$/, "Not there: $1.");

let pending = 0;

/**
 * Do some work with the page marked as busy, and show why if it fails.
 * @param {() => Promise<unknown>} work
 * @param {Record<string, string>} [titles] The rules' titles.
 */
export async function attempt(work, titles = {}) {
  document.body.ariaBusy = String(++pending > 0);
  try {
    await work();
  } catch (error) {
    if (error instanceof Refusal) notify(withoutNotation(error.message), cited(error.rule, titles));
    else notify("The server does not answer. Is `hexwar serve` still running?", String(error));
  } finally {
    document.body.ariaBusy = String(--pending > 0);
  }
}

/**
 * Let the browser save some text as a file.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
