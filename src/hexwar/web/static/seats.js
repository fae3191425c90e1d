// The host's dialog: who plays each seat, the seats' links, the dice and the bots' pace.

import { byId, html, spaced } from "../../render/drawing.js";
import { button, choice, labelled } from "./controls.js";
import { capital } from "./names.js";

/** @import { Session } from "./session.js" */

/** @type {[string, string][]} */
const PACES = [
  ["1.2", "Slow"],
  ["0.5", "Normal"],
  ["0.15", "Fast"],
  ["0", "At once"],
];
/** @type {[string, string][]} */
const DICE = [
  ["rolled", "Rolled for you"],
  ["entered", "You enter real dice"],
];

/** @param {Session} session */
export function openSeats(session) {
  const { about, table } = session;
  if (!about.host) return;
  const { links, bots, record } = about.host;
  const dialog = /** @type {HTMLDialogElement} */ (byId("seats"));
  const set = (/** @type {object} */ settings) => session.send("settings", settings);
  const seats = Object.entries(table.players).map(([seat, player]) => {
    const kinds = [...new Set(["human", ...bots, player])].map(
      (kind) =>
        /** @type {[string, string]} */ ([kind, kind === "human" ? "A person" : `The ${kind} bot`]),
    );
    const who = choice(kinds, player, (kind) => set({ players: { [seat]: kind } }));
    const link = html("a", { href: links[seat], target: "_blank" }, "This seat’s own link");
    return html("div", { class: "seat" }, labelled(capital(spaced(seat)), who), link);
  });
  const dice = table.dice_entered ? "entered" : "rolled";
  dialog.replaceChildren(
    html("h2", {}, "Players and dice"),
    ...seats,
    html(
      "p",
      { class: "how" },
      "This page plays each person’s seat in turn. A seat’s own link shows only what that seat may know.",
    ),
    labelled(
      "Dice",
      choice(DICE, dice, (how) => set({ dice_entered: how === "entered" })),
    ),
    labelled(
      "Bots’ pace",
      choice(PACES, `${table.pause}`, (pause) => set({ pause: Number(pause) })),
    ),
    html(
      "p",
      { class: "how" },
      record
        ? `Every action is saved to ${record}.`
        : "This game is not being saved. Start hexwar serve with --record FILE to keep it.",
    ),
    button("Close", () => dialog.close(), { class: "primary" }),
  );
  dialog.showModal();
}
