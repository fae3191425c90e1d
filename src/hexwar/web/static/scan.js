// The owner's scan under the map. It is read by the browser, and never goes to the server.

import { byId, html, svg } from "../../render/drawing.js";
import { askForText, input } from "./controls.js";
import { notify } from "./server.js";

/** @import { Point } from "../../render/drawing.js" */
/** @import { HexMap } from "./map.js" */
/** @typedef {{scan: Point, map: Point}} Pin */

/**
 * The matrix that takes the unit square to a triangle's first corner and its two sides from there.
 * @param {Point[]} corners With only two, the third is at a right angle to them.
 */
function spanning([[x, y], [x1, y1], third]) {
  const [x2, y2] = third ?? [x - (y1 - y), y + (x1 - x)];
  return new DOMMatrix([x1 - x, y1 - y, x2 - x, y2 - y, x, y]);
}

/**
 * What lays a scan on the map. Two pins move, turn and scale it, and three stretch it too.
 * Pins in a line, or on one spot, give null.
 * @param {Pin[]} pins
 */
function fitted(pins) {
  const [scan, map] = [spanning(pins.map((pin) => pin.scan)), spanning(pins.map((pin) => pin.map))];
  const flat = (/** @type {DOMMatrix} */ { a, b, c, d }) =>
    Math.abs(a * d - b * c) <= 0.1 * Math.hypot(a, b) * Math.hypot(c, d);
  return flat(scan) || flat(map) ? null : map.multiply(scan.inverse());
}

export class Scan {
  /** @type {Pin[]} */
  pins = [];
  /** How many pins are wanted. */
  wanted = 0;
  image = svg("image", { id: "scanned" });
  matrix = new DOMMatrix();

  /** @param {HexMap} map */
  constructor(map) {
    this.map = map;
    this.drawing = svg("g", {}, ...map.root.children);
    this.marks = svg("g", {});
    map.root.append(this.image, this.drawing, this.marks);
    byId("scan").addEventListener("change", () => this.#open());
    byId("cover").addEventListener("input", () => this.#cover());
    byId("line-up").addEventListener("click", () => this.#begin(0, 2));
    byId("third").addEventListener("click", () => this.#begin(2, 3));
  }

  get aligning() {
    return this.pins.length < this.wanted;
  }

  /**
   * Ask which hex has been clicked on the scan.
   * @param {MouseEvent} click
   */
  pin(click) {
    const [x, y] = this.map.point(click);
    const onScan = new DOMPoint(x, y).matrixTransform(this.matrix.inverse());
    this.marks.append(svg("circle", { cx: x, cy: y, r: 12, class: "pin" }));
    askForText(
      new DOMRect(click.clientX - 15, click.clientY - 15, 30, 30),
      "This hex’s number",
      "",
      (typed) => {
        const bare = (/** @type {string} */ number) =>
          number.trim().toUpperCase().replace(/^0+/, "");
        const centre = [...this.map.centres].find(([hex]) => bare(hex) === bare(typed))?.[1];
        if (!centre) return notify(`The map has no hex ${typed}.`);
        const pins = [
          ...this.pins,
          /** @type {Pin} */ ({ scan: [onScan.x, onScan.y], map: centre }),
        ];
        const matrix = pins.length > 1 ? fitted(pins) : this.matrix;
        if (!matrix)
          return notify("Pick a hex that is far from the others, and not in line with them.");
        this.pins = pins;
        this.#lay(matrix);
      },
    );
  }

  async #open() {
    const file = input("scan").files?.[0];
    if (!file) return;
    const picture = html("img", { src: URL.createObjectURL(file) });
    try {
      await picture.decode();
    } catch {
      return notify(`${file.name} is no picture that this browser can show: use a PNG or a JPEG.`);
    }
    const { naturalWidth: width, naturalHeight: height } = picture;
    for (const [name, value] of Object.entries({ href: picture.src, width, height }))
      this.image.setAttribute(name, `${value}`);
    this.matrix = new DOMMatrix().scale(
      0.9 * Math.min(this.map.width / width, this.map.height / height),
    );
    this.drawing.classList.add("traced");
    byId("scan-tools").hidden = false;
    this.#cover();
    this.map.zoom(0);
    this.#begin(0, 2);
  }

  #cover() {
    this.drawing.style.setProperty("--cover", input("cover").value);
  }

  /**
   * @param {number} kept
   * @param {number} wanted
   */
  #begin(kept, wanted) {
    [this.pins, this.wanted] = [this.pins.slice(0, kept), wanted];
    this.#lay(this.matrix);
  }

  /** @param {DOMMatrix} matrix */
  #lay(matrix) {
    this.matrix = matrix;
    this.image.setAttribute("transform", `${matrix}`);
    this.map.pane.classList.toggle("aligning", this.aligning);
    byId("third").hidden = this.aligning || this.pins.length > 2;
    byId("lining-up").hidden = !this.aligning;
    byId("lining-up").textContent = this.pins.length
      ? "Click the centre of another hex on the scan, far from the last."
      : "Click the centre of a hex near one corner of the scan, and type its number.";
    if (!this.aligning) this.marks.replaceChildren();
  }
}
