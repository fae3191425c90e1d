// Lays counters out as counters.py and markers.py do, for the replay page and for the board.
// Words enter a page through `html` and `svg`, which make text nodes of them and never markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {[x: number, y: number]} Point */
/**
 * A counter to draw. `face` and `marks` are the ids of its drawings, which the page holds once.
 * @typedef {{id: string, title: string, face: string, marks: string, class?: string}} Piece
 */

export const SIDE = 44;
const MARK_HEIGHT = 9;
const STACK_STEP = 3.5;
const STACK_SPREAD = 9;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is false or absent is left out.
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const html = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {Point} point */
export const at = ([x, y]) => ({ transform: `translate(${x} ${y})` });

/** @param {string} name */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} id */
const rowsOf = (id) => byId(id).querySelectorAll("text").length;

/**
 * @param {Piece} piece
 * @param {Point} centre
 * @param {boolean} marked
 */
function counter(piece, centre, marked) {
  const edge = { x: -SIDE / 2 - 1.5, y: -SIDE / 2 - 1.5, width: SIDE + 3, height: SIDE + 3, rx: 4 };
  return svg(
    "g",
    { ...at(centre), "text-anchor": "middle", "data-unit": piece.id, class: piece.class },
    svg("title", {}, piece.title),
    svg("use", { href: `#${piece.face}` }),
    ...(piece.class ? ["rim", "edge"] : []).map((part) =>
      svg("rect", { ...edge, fill: "none", class: part }),
    ),
    marked ? svg("use", { href: `#${piece.marks}` }) : "",
  );
}

/**
 * @param {string} hex
 * @param {Point} centre
 * @param {Piece[]} pieces The first lies on top.
 */
function pile(hex, centre, pieces) {
  const below = pieces.length - 1;
  const step = Math.min(STACK_STEP, STACK_SPREAD / Math.max(below, 1));
  const shift = (/** @type {number} */ depth) => step * (depth - below / 2);
  const parts = pieces.map((piece, n) => counter(piece, [shift(n), -shift(n) / 2], !n)).reverse();
  if (below) {
    const style = { y: 3, fill: "#fff", "font-size": 8, "text-anchor": "middle" };
    const tally = [svg("circle", { r: 6, stroke: "#fff" }), svg("text", style, `${below + 1}`)];
    parts.push(svg("g", at([shift(0) + SIDE / 2 + 1, -2]), ...tally));
  }
  return svg("g", { ...at(centre), "data-hex": hex }, ...parts);
}

/**
 * The piles on a map, from its foot up, so that none covers the marks that hang from another.
 * @param {Map<string, Piece[]>} places
 * @param {Map<string, Point>} centres
 */
export function piles(places, centres) {
  return [...places]
    .flatMap(([hex, pieces]) => {
      const centre = centres.get(hex);
      return centre ? [{ hex, centre, pieces }] : [];
    })
    .sort((a, b) => b.centre[1] - a.centre[1])
    .map(({ hex, centre, pieces }) => pile(hex, centre, pieces));
}

/**
 * One counter as a picture of its own, for a tray or a button.
 * @param {Piece} piece
 */
export function loose(piece) {
  const [width, height] = [SIDE + 6, SIDE + 6 + rowsOf(piece.marks) * MARK_HEIGHT];
  const frame = { width, height, viewBox: `0 0 ${width} ${height}`, class: "loose" };
  return svg("svg", frame, counter(piece, [width / 2, width / 2], true));
}

/**
 * The counters in one place, side by side under its name.
 * @param {string} place
 * @param {Piece[]} pieces
 */
export const tray = (place, pieces) =>
  html(
    "div",
    { class: "tray", "data-place": place },
    html("h3", {}, spaced(place)),
    ...pieces.map(loose),
  );

/**
 * A hex's markers: above its counters, or else below its number.
 * @param {string} hex
 * @param {Point} centre
 * @param {string} words The id of their drawing.
 * @param {boolean} occupied
 */
export function markers(hex, [x, y], words, occupied) {
  const spot = at([x, occupied ? y : y + rowsOf(words) * MARK_HEIGHT]);
  return svg("use", { ...spot, href: `#${words}`, "data-markers": hex });
}
