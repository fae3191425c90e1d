// Dragging a counter from the map, a box or a tray.

import { html, loose } from "../../render/drawing.js";
import { DRAG_PIXELS } from "./map.js";

/** @import { Piece } from "../../render/drawing.js" */

/**
 * Follow a press on a counter until it is let go.
 * @param {PointerEvent} press
 * @param {Piece} piece
 * @param {(event: PointerEvent) => void} drop Not called if the counter was only clicked.
 */
export function drag(press, piece, drop) {
  const ghost = html("div", { id: "ghost" }, loose(piece));
  const dragging = new AbortController();
  const { signal } = dragging;
  signal.addEventListener("abort", () => ghost.remove());
  addEventListener("pointercancel", () => dragging.abort(), { signal });
  addEventListener(
    "pointermove",
    ({ clientX, clientY }) => {
      if (Math.hypot(clientX - press.clientX, clientY - press.clientY) > DRAG_PIXELS)
        document.body.append(ghost);
      Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
    },
    { signal },
  );
  addEventListener(
    "pointerup",
    (event) => {
      const moved = ghost.isConnected;
      dragging.abort();
      if (moved) drop(event);
    },
    { signal },
  );
}
