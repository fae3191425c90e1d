// The map: the renderer's drawing, panned and zoomed, with lights on its hexes.

import { at, byId, svg } from "../../render/drawing.js";
import { closePopup } from "./controls.js";

/** @import { Point } from "../../render/drawing.js" */
/** @import { Drawn, Ground } from "./types.js" */

const BORDER = 90;
const CLOSEST = 3;
export const DRAG_PIXELS = 6;

/**
 * A drawing of the renderer's, which has escaped every name in it.
 * @param {string} markup
 */
export const parsed = (markup) =>
  /** @type {SVGSVGElement} */ (
    document.importNode(
      new DOMParser().parseFromString(markup, "image/svg+xml").firstChild ?? svg("svg", {}),
      true,
    )
  );

export class HexMap {
  pane = byId("map");
  scale = 1;
  /** @type {Map<string, Point>} */
  centres = new Map();
  /** @type {Map<string, Ground>} */
  hexes = new Map();
  /** @type {(hex: string | null, event: PointerEvent | MouseEvent) => void} */
  onClick = () => {};
  /** @type {(hex: string | null) => void} */
  onHover = () => {};
  /**
   * Whether a press begins something other than panning.
   * @type {(event: PointerEvent) => boolean}
   */
  onPress = () => false;

  /** @param {Drawn} drawn */
  constructor(drawn) {
    const { board, radius } = drawn;
    this.radius = radius;
    this.width = board.width * radius + 2 * BORDER;
    this.height = board.height * radius + 2 * BORDER;
    this.outline = board.corners
      .map(({ x, y }) => `${x * radius * 0.93},${y * radius * 0.93}`)
      .join(" ");
    this.corners = board.corners.map(({ x, y }) => [x * radius, y * radius]);
    this.root = parsed(drawn.ground);
    this.root.setAttribute("viewBox", `${-BORDER} ${-BORDER} ${this.width} ${this.height}`);
    this.layer("units").before(
      ...["trails", "lights"].map((name) => svg("g", { "data-layer": name })),
    );
    this.root.append(...["costs", "pointer"].map((name) => svg("g", { "data-layer": name })));
    this.pane.replaceChildren(this.root);
    this.know(board.hexes);
    this.zoom(1);
    this.#listen();
  }

  /** @param {Ground[]} hexes */
  know(hexes) {
    for (const ground of hexes) {
      this.hexes.set(ground.hex, ground);
      this.centres.set(ground.hex, [ground.x * this.radius, ground.y * this.radius]);
    }
  }

  /** @param {string} name */
  layer(name) {
    return /** @type {SVGGElement} */ (this.root.querySelector(`[data-layer="${name}"]`));
  }

  /**
   * Fill some layers as another drawing of this map has them.
   * @param {string} markup
   */
  repaint(markup) {
    for (const layer of parsed(markup).querySelectorAll("[data-layer]")) {
      this.layer(layer.getAttribute("data-layer") ?? "").replaceChildren(...layer.children);
    }
  }

  /**
   * The shapes of some hexes. A place that is off the map has none.
   * @param {Iterable<string>} places
   * @param {string} kind A class of the style sheet.
   */
  shapes(places, kind) {
    return [...places].flatMap((hex) => {
      const centre = this.centres.get(hex);
      const shape = { points: this.outline, class: kind, "data-light": hex };
      return centre ? [svg("polygon", { ...at(centre), ...shape })] : [];
    });
  }

  /**
   * Darken some hexes for good.
   * @param {string[]} hexes
   */
  shade(hexes) {
    const outlines = this.#points(hexes).map(
      ([x, y]) => `M${this.corners.map(([dx, dy]) => `${x + dx},${y + dy}`).join("L")}Z`,
    );
    this.layer("trails").before(svg("path", { d: outlines.join(""), class: "shaded" }));
  }

  /**
   * A figure in each of some hexes, beside any counter.
   * @param {[hex: string, words: string][]} figures
   */
  figures(figures) {
    const occupied = new Set(
      [...this.layer("units").children].map((pile) => pile.getAttribute("data-hex")),
    );
    return figures.flatMap(([hex, words]) => {
      const centre = this.centres.get(hex);
      const spot = { x: occupied.has(hex) ? -29 : 0, y: 5, class: "figure" };
      return centre ? [svg("text", { ...at(centre), ...spot }, words)] : [];
    });
  }

  /**
   * Where an event is on the drawing.
   * @param {{clientX: number, clientY: number}} event
   * @returns {Point}
   */
  point({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    return [(clientX - left) / this.scale - BORDER, (clientY - top) / this.scale - BORDER];
  }

  /**
   * The hexes whose centres are within some radii of a point, the nearest first.
   * @param {Point} point
   */
  near([x, y], radii = 1) {
    return [...this.centres]
      .map(([hex, centre]) => ({ hex, far: Math.hypot(centre[0] - x, centre[1] - y) }))
      .filter(({ far }) => far <= radii * this.radius)
      .sort((a, b) => a.far - b.far)
      .map(({ hex }) => hex);
  }

  /** @param {{clientX: number, clientY: number}} event */
  hexAt(event) {
    return this.near(this.point(event))[0] ?? null;
  }

  /**
   * Where a hex is on the screen.
   * @param {string} hex
   */
  rect(hex) {
    const [x, y] = this.centres.get(hex) ?? [0, 0];
    const { left, top } = this.root.getBoundingClientRect();
    const onScreen = (/** @type {number} */ n) => (n + BORDER - this.radius * 0.8) * this.scale;
    const size = 1.6 * this.radius * this.scale;
    return new DOMRect(left + onScreen(x), top + onScreen(y), size, size);
  }

  /**
   * Set the scale. The point of the drawing under `fixed`, or else in the middle, stays put.
   * @param {number} scale
   * @param {{clientX: number, clientY: number}} [fixed]
   */
  zoom(scale, fixed) {
    const pane = this.pane.getBoundingClientRect();
    const spot = fixed ?? { clientX: pane.x + pane.width / 2, clientY: pane.y + pane.height / 2 };
    const before = this.point(spot);
    const whole = Math.min(pane.width / this.width, pane.height / this.height, 1);
    this.scale = Math.max(whole, Math.min(CLOSEST, scale));
    this.root.setAttribute("width", `${this.width * this.scale}`);
    this.root.setAttribute("height", `${this.height * this.scale}`);
    this.root.style.setProperty("--pixel", `${1 / Math.min(1, this.scale)}px`);
    this.root.classList.toggle("far", this.scale < 0.5);
    const after = this.point(spot);
    this.pane.scrollBy((before[0] - after[0]) * this.scale, (before[1] - after[1]) * this.scale);
    closePopup();
  }

  /**
   * Zoom and pan to some hexes, as far as counters can still be read.
   * @param {string[]} places
   */
  frame(places) {
    const points = this.#points(places);
    if (!points.length) return;
    const [across, down] = [0, 1].map((n) => points.map((point) => point[n]));
    const span = (/** @type {number[]} */ all) =>
      Math.max(...all) - Math.min(...all) + 4 * this.radius;
    const fit = Math.min(this.pane.clientWidth / span(across), this.pane.clientHeight / span(down));
    this.zoom(Math.max(0.85, Math.min(1.15, fit)));
    this.#centreOn(points);
  }

  /**
   * Pan to some hexes, unless one of them is in sight.
   * @param {string[]} places
   */
  reveal(places) {
    const pane = this.pane.getBoundingClientRect();
    const hexes = places.filter((place) => this.centres.has(place));
    const inSight = hexes.some((hex) => {
      const { left, right, top, bottom } = this.rect(hex);
      return left > pane.left && right < pane.right && top > pane.top && bottom < pane.bottom;
    });
    if (hexes.length && !inSight) this.#centreOn(this.#points(hexes));
  }

  /** @param {string[]} places */
  #points(places) {
    return places.map((place) => this.centres.get(place)).filter((centre) => centre !== undefined);
  }

  /**
   * Pan to the middle of as many of some points as the screen holds.
   * @param {Point[]} points
   */
  #centreOn(points) {
    const halves = [this.pane.clientWidth, this.pane.clientHeight].map(
      (size) => size / 2 / this.scale - this.radius,
    );
    const around = (/** @type {Point} */ one) =>
      points.filter((other) =>
        halves.every((half, n) => other[n] >= one[n] - half && other[n] <= one[n] + half),
      );
    const middle = (/** @type {Point[]} */ some) =>
      /** @type {Point} */ (
        [0, 1].map(
          (n) => (Math.min(...some.map((p) => p[n])) + Math.max(...some.map((p) => p[n]))) / 2,
        )
      );
    const crowd = [middle(points), ...points]
      .map(around)
      .reduce((a, b) => (b.length > a.length ? b : a));
    const [x, y] = middle(crowd).map((n) => (n + BORDER) * this.scale);
    this.pane.scrollTo(x - this.pane.clientWidth / 2, y - this.pane.clientHeight / 2);
  }

  #listen() {
    const pane = this.pane;
    /** @type {{x: number, y: number} | null} */
    let grip = null;
    let panned = false;
    /** @type {string | null} */
    let hovered = null;
    this.root.addEventListener("pointerdown", (event) => {
      panned = false;
      const taken = event.button === 0 && this.onPress(event);
      if (!taken && event.pointerType === "mouse") grip = { x: event.clientX, y: event.clientY };
    });
    addEventListener("pointermove", (event) => {
      if (!grip) return;
      const [dx, dy] = [grip.x - event.clientX, grip.y - event.clientY];
      panned ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      if (!panned) return;
      closePopup();
      pane.scrollBy(dx, dy);
      grip = { x: event.clientX, y: event.clientY };
    });
    addEventListener("pointerup", () => {
      grip = null;
    });
    this.root.addEventListener("pointermove", (event) => {
      const hex = this.hexAt(event);
      if (hex === hovered) return;
      hovered = hex;
      this.layer("pointer").replaceChildren(...this.shapes(hex ? [hex] : [], "hovered"));
      this.onHover(hex);
    });
    this.root.addEventListener("click", (event) => {
      if (!panned && event.detail < 2) this.onClick(this.hexAt(event), event);
    });
    this.root.addEventListener("contextmenu", (event) => event.preventDefault());
    pane.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        this.zoom(this.scale * 2 ** (-event.deltaY / (event.ctrlKey ? 100 : 400)), event);
      },
      { passive: false },
    );
    byId("zoom-in").addEventListener("click", () => this.zoom(this.scale * 1.3));
    byId("zoom-out").addEventListener("click", () => this.zoom(this.scale / 1.3));
    byId("zoom-all").addEventListener("click", () => this.zoom(0));
  }
}
