// Zones, supply and threats, laid over the map.

import { byId, spaced } from "../../render/drawing.js";
import { choice } from "./controls.js";
import { parsed } from "./map.js";
import { capital } from "./names.js";
import { ask, attempt } from "./server.js";

/** @import { HexMap } from "./map.js" */
/** @import { About, Overlay } from "./types.js" */

export class Overlays {
  #asked = 0;
  #wanted = "";

  /**
   * @param {HexMap} map
   * @param {Pick<About, "overlays" | "sides">} about
   * @param {(question: {name: string, side: string}) => Promise<Overlay>} [fetch]
   */
  constructor(map, about, fetch = (question) => ask("overlay", question)) {
    this.map = map;
    this.fetch = fetch;
    /** @type {[string, string][]} */
    const options = about.overlays.flatMap((name) =>
      about.sides.map(
        (side) =>
          /** @type {[string, string]} */ ([
            `${name} ${side}`,
            `${capital(name)}: ${spaced(side)}`,
          ]),
      ),
    );
    this.select = choice([["", "No overlay"], ...options], "", (value) => this.choose(value));
    this.select.ariaLabel = "Overlay";
    byId("overlay").replaceChildren(this.select);
  }

  /** @param {string} wanted An overlay's name and a side, with a space between. */
  choose(wanted) {
    this.#wanted = this.select.value = wanted;
    this.refresh();
  }

  /** Whether the overlay takes long enough to keep a click waiting. */
  get slow() {
    return this.#wanted.startsWith("threats");
  }

  clear() {
    this.#asked++;
    for (const name of ["tints", "strokes", "labels"]) this.map.layer(name).replaceChildren();
    byId("overlay-key").hidden = true;
  }

  async refresh() {
    const [name, ...side] = this.#wanted.split(" ");
    if (!name) return this.clear();
    const mine = ++this.#asked;
    await attempt(async () => {
      const overlay = await this.fetch({ name, side: side.join(" ") }).catch((error) => {
        this.clear();
        throw error;
      });
      if (mine !== this.#asked) return;
      this.lay(overlay);
    });
  }

  /** @param {Overlay} overlay */
  lay(overlay) {
    this.map.repaint(overlay.drawing);
    this.map.layer("labels").replaceChildren(...this.map.figures(Object.entries(overlay.labels)));
    byId("overlay-key").replaceChildren(parsed(overlay.key));
    byId("overlay-key").hidden = false;
  }
}
