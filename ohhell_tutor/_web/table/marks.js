// Draw a reason on the felt: arrows from card to card, and a key to every mark that shows.

import { el, shape } from "../dom.js";

const STANDINGS = { sure: "sure", doubtful: "doubtful", loser: "likely loser" };
const INSET = 5; // how far an arrow's ends lie inside their cards

/** The cards carry their own marks. The arrows have no place until `aimArrows`. @param {Py.TableScene} table */
export function drawMarks({ seats, trick, arrows = [], told }) {
  if (!told) return null;
  const cards = [...seats.flatMap((seat) => seat.hand), ...trick];
  const signs = [
    ...Object.entries(STANDINGS).filter(([sign]) => cards.some((card) => card.standing === sign)),
    ...(arrows.length ? [["arrow", "loses to"]] : []),
    ...(cards.some((card) => card.struck) ? [["struck", "thrown"]] : []),
  ];
  const paths = arrows.map(([from, to]) => shape("path", { "data-from": from, "data-to": to }));
  return [
    shape("svg", { class: "oh-arrows", "aria-hidden": "true" }, paths),
    el("p.oh-key", { "aria-hidden": "true" }, signs.map(([sign, name]) => el("span", {}, el("i.oh-sign", { "data-sign": sign }), name))),
    el("p.oh-unseen", {}, told),
  ];
}

/** Join each arrow to its two cards, where they are at this instant. Whether any card is still moving. */
export function aimArrows(felt) {
  let isMoving = false;
  for (const path of felt.querySelectorAll(".oh-arrows path")) {
    const frame = path.ownerSVGElement.getBoundingClientRect();
    const ends = [path.dataset.from, path.dataset.to].map((code) => felt.querySelector(`:is(.oh-cloth, .oh-tray) [data-card="${code}"]`));
    for (const card of ends) card.toggleAttribute("data-joined", true);
    isMoving ||= ends.some((card) => card.getAnimations().length > 0);
    const [from, to] = ends.map((card) => partInSight(card, frame));
    path.setAttribute("d", outline(edgeOf(from, to), edgeOf(to, from), frame.width < 480 ? 4.5 : 7));
  }
  return isMoving;
}

/** The middle and the size of what the next cards leave uncovered. In the near hand it is only the
 * top edge, so that an arrow does not cross the cards beside it. */
function partInSight(card, frame) {
  const { left, top } = card.getBoundingClientRect();
  const { width, height: whole } = (card.closest(".oh-slot") ?? card).getBoundingClientRect();
  const height = card.closest(".oh-near") ? 2 * INSET : whole;
  return { x: left - frame.left + width / 2, y: top - frame.top + height / 2, width, height };
}

/** Where the line from one part's middle to another's is about to leave the first. */
function edgeOf({ x, y, width, height }, other) {
  const [across, down] = [other.x - x, other.y - y];
  const share = Math.min(0.3, (width / 2 - INSET) / Math.abs(across || 1), (height / 2 - INSET) / Math.abs(down || 1));
  return { x: x + share * across, y: y + share * down };
}

/** An arrow as one shape, which starts at the middle of its tail and has its tip half way round. */
function outline(tail, tip, girth) {
  const length = Math.hypot(tip.x - tail.x, tip.y - tail.y) || 1;
  const [across, down] = [(tip.x - tail.x) / length, (tip.y - tail.y) / length];
  const neck = Math.max(length / 3, length - 3 * girth);
  const side = [[0, girth / 2], [neck, girth / 2], [neck, 1.6 * girth]];
  const corners = [[0, 0], ...side, [length, 0], ...side.map(([along, out]) => [along, -out]).reverse()];
  return `M${corners.map(([along, out]) => `${tail.x + along * across - out * down} ${tail.y + along * down + out * across}`).join("L")}Z`;
}
