// One seat's connection to the game: what it has now, and sending its clicks one at a time.

import { Choices } from "./choices.js";
import { learnUnits } from "./names.js";
import { fetchDrawings } from "./pieces.js";
import { ask, attempt, notify } from "./server.js";

/** @import { Log } from "./log.js" */
/** @import { About, Entry, Table } from "./types.js" */

const RETRY_SECONDS = 2;

export class Session {
  /**
   * Called with the log's new entries, and whether the user's own click caused them.
   * @type {(news: Entry[], clicked: boolean) => void}
   */
  onChange = () => {};
  #sending = false;
  #showing = Promise.resolve();

  /**
   * @param {About} about
   * @param {Log} log
   * @param {Table} table
   */
  constructor(about, log, table) {
    this.about = about;
    this.log = log;
    this.table = table;
    this.choices = new Choices(table.view);
  }

  get canPutDown() {
    return this.table.can_put_down && this.choices.inHand.length > 0;
  }

  get #seen() {
    const { edition, entries } = this.log;
    return { version: this.table.version, edition, entries: entries.length };
  }

  /**
   * Send a click, with the version of the board that it was made on. One is sent at a time.
   * @param {"play" | "undo" | "roll" | "settings"} path
   * @param {object} [body]
   */
  async send(path, body = {}) {
    if (this.#sending) return;
    this.#sending = true;
    notify("");
    await attempt(
      async () => this.show(await ask(path, { ...this.#seen, ...body }), true),
      this.about.rules,
    );
    this.#sending = false;
  }

  /**
   * @param {string[]} actions
   * @param {boolean} [instead] Whether to put down what is in hand first.
   */
  play(actions, instead = false) {
    return this.send("play", { actions, instead });
  }

  /**
   * Answers can overtake each other, so each waits for the last to be drawn, and an old one is dropped.
   * @param {Table} table
   * @param {boolean} clicked
   */
  show(table, clicked) {
    this.#showing = this.#showing
      .catch(() => {})
      .then(async () => {
        if (table.view.seat === this.table.view.seat && table.version < this.table.version) return;
        await fetchDrawings(table.view.units, table.view.hex_markers);
        learnUnits(table.view.units);
        this.table = table;
        this.choices = new Choices(table.view);
        const fresh = table.log.edition === this.log.edition;
        const entries = this.log.update(table.log);
        this.onChange(fresh ? entries : [], clicked);
      });
    return this.#showing;
  }

  /** Follow what others do, for as long as the page is open. */
  async watch() {
    for (;;) {
      try {
        const seen = this.#seen;
        /** @type {Table} */
        const table = await ask("watch", seen);
        while (this.#sending) await pause(0.01);
        if (this.table.version === seen.version && table.version !== seen.version)
          await this.show(table, false);
      } catch {
        notify("The server does not answer. If it was started again, open its new link.");
        await pause(RETRY_SECONDS);
      }
    }
  }
}

/** @param {number} seconds */
const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
