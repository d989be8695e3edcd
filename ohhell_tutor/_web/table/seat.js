// Draw one player: a name plate and a hand.

import { el, px } from "../dom.js";
import { cardBack, cardFace, cardName, plainFace } from "./faces.js";
import { spread } from "./geometry.js";

/** A card as it lies on the felt. The page finds it again, to move it or point at it, by `data-card`.
 * @param {Py.CardScene} card */
export function drawCard({ code, mark, standing, struck }, isPlain = false) {
  const face = code ? (isPlain ? plainFace : cardFace)(code) : cardBack();
  const sign = standing && el("i.oh-sign", { "data-sign": standing });
  return el("span.oh-card", { "data-card": code, "data-mark": mark, "data-struck": struck }, face, sign);
}

/** @type {Record<Py.Mark, string>} */
export const MARK_WORDS = { good: "right", bad: "wrong", hint: "hinted", chosen: "chosen" };

/** @param {Py.TableScene} table @param {number} seat */
export function drawPlate(table, seat) {
  const { name, bid, won, dealer, badge, has_sealed: sealed } = table.seats[seat];
  const standing = bid === null ? null : won === bid ? "exact" : won > bid ? "over" : "under";
  const winning = table.winner === seat;
  const moving = table.winner === null && table.to_move === seat;
  const started = table.seats.every((player) => player.bid !== null);
  const figure = (label, /** @type {number} */ value) => el(`span.oh-${label}`, {}, `${label} `, el("b", {}, `${value}`));
  return el(
    "div.oh-plate",
    { "data-plate": seat, "data-moving": moving, "data-winning": winning },
    el(
      "span.oh-who",
      {},
      el("span.oh-name", { title: name, dir: "auto" }, name),
      dealer && el("span.oh-dealer", { role: "img", "aria-label": "dealer", title: "Dealer" }, "D"),
      badge && el("span.oh-badge", {}, badge),
    ),
    el(
      "span.oh-tally",
      { "data-standing": started && standing },
      bid === null ? (sealed ? "has bid" : moving ? "to bid" : "no bid yet") : [figure("bid", bid), " "],
      started && figure("won", won),
    ),
    moving && started && el("span.oh-unseen", {}, "to play"),
    winning && el("span.oh-unseen", {}, "takes the trick"),
  );
}

/** @param {Py.SeatScene} player */
export function drawHand({ name, hand, controlled }, seat, room, page) {
  const places = spread(hand.map((card) => card.code), room);
  const hidden = hand.filter((card) => !card.code).length;
  const slots = hand.map((card, index) => {
    const { x, y, width, height } = places[index];
    const style = { left: px(x), top: px(y), width: px(width), height: px(height) };
    if (controlled && card.code) return cardButton(card, style, room.plain, page);
    const named = card.code ? { role: "img", "aria-label": cardName(card.code) } : {};
    return el("span.oh-slot", { style, ...named }, drawCard(card, room.plain));
  });
  return el(
    "div.oh-hand",
    {
      role: "group",
      "aria-label": hidden ? `Hand: ${name}, ${hidden} face down` : `Hand: ${name}`,
      "data-hand": seat,
      "data-arrows": controlled,
      "data-plain": room.plain,
      style: { width: px(room.width), height: px(room.height), "--oh-card": px(room.card) },
    },
    slots,
  );
}

/** The button covers only the part of the card that shows, so a press never takes its neighbour. @param {Py.CardScene} card */
function cardButton(card, style, isPlain, page) {
  const button = el(
    "button.oh-pick",
    {
      "aria-label": cardName(card.code),
      "aria-description": card.why_not ?? MARK_WORDS[card.mark],
      "data-key": `card ${card.code}`,
      "data-choice": true,
      disabled: !card.playable,
      // The cards close up after a play, so the second half of a double click would take another.
      onclick: (event) => event.detail > 1 && page.justDrawn() ? null : page.send("play", card.code),
    },
    drawCard(card, isPlain),
  );
  const barred = card.why_not && {
    title: card.why_not,
    "data-barred": true,
    onclick: () => page.remark(card.why_not),
  };
  return el("span.oh-slot", { style, ...barred }, button);
}
