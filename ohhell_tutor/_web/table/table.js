// Draw the felt at one moment: the seats, the trick, the trump and the bids on offer.

import { el, px } from "../dom.js";
import { SUITS, cardName, suitIcon } from "./faces.js";
import { spread } from "./geometry.js";
import { drawMarks } from "./marks.js";
import { MARK_WORDS, drawCard, drawHand, drawPlate } from "./seat.js";

const FINGER = 32; // the narrowest strip of a card that is easy to press

/** @param {Py.TableScene} table */
export function drawTable(table, layout, page) {
  const players = table.seats.length;
  const placeOf = (seat) => (seat - table.bottom + players) % players;
  // The hand to play is picked up into the tray, if its cards are too crowded to press where they lie.
  const isCrowded = (seat) => spread(table.seats[seat].hand.map((card) => card.code), layout.fans[layout.sides[placeOf(seat)]]).some(({ width }) => width < FINGER);
  const mover = table.bids.length || table.to_move === table.bottom ? null : table.to_move;
  const inTray = layout.tray && mover !== null && isCrowded(mover) ? mover : null;
  const handAt = (seat, side) => drawHand({ ...table.seats[seat], ...(seat === inTray && { hand: [] }) }, seat, layout.fans[side], page);
  const sides = { left: [], top: [], right: [] };
  for (let place = 1; place < players; place++) {
    const seat = (table.bottom + place) % players;
    const side = layout.sides[place];
    const style = { "--oh-seat": px(layout.fans[side].width) };
    sides[side].push(el("div.oh-seat", { style }, drawPlate(table, seat), handAt(seat, side)));
  }
  const bidding = table.bids.length > 0;
  const style = { "--oh-gap": px(layout.gap), "--oh-middle": px(layout.trick.width) };
  const cloth = el(
    "div.oh-cloth",
    { "data-narrow": layout.narrow, "data-bidding": bidding, style },
    Object.entries(sides).map(([side, seats]) => el(`div.oh-side.oh-${side}`, {}, seats)),
    drawTrick(table, layout.trick, placeOf),
    bidding && drawBids(table.bids, layout.bidsPerRow, page),
    el(
      "div.oh-near",
      {},
      handAt(table.bottom, "bottom"),
      drawTrump(table, layout.turned),
      drawPlate(table, table.bottom),
      drawProgress(table),
      table.in_force && el("p.oh-in-force", {}, table.in_force.map((rule) => [el("span", {}, rule), " "])),
    ),
  );
  return [cloth, inTray !== null && drawTray(table.seats[inTray], layout.tray, page), drawMarks(table)];
}

/** The hand to play, large enough for a finger. @param {Py.SeatScene} player */
function drawTray(player, room, page) {
  const title = `To play: ${player.name}`;
  return el("div.oh-tray", {}, el("p", { dir: "auto" }, title), drawHand({ ...player, name: title }, null, room, page));
}

/** @param {Py.TableScene} table */
function drawTrick(table, { card, height, spots, named }, placeOf) {
  const at = (seat) => {
    const { x, y } = spots[placeOf(seat)];
    // Where cards overlap, the one on the right is on top, so that every index shows.
    return { "--x": px(x), "--y": px(y), "z-index": 10 + Math.round((3 * x) / card) };
  };
  const plays = table.trick.map((play, order) => {
    const winning = play.seat === table.winner;
    const words = [`${table.seats[play.seat].name}: ${cardName(play.code)}`];
    if (order === 0) words.push("led");
    if (winning) words.push("wins");
    const isTapped = "isTapped" in play;
    return el(
      "span.oh-play",
      {
        role: "img",
        "aria-label": words.join(", "),
        "data-seat": play.seat,
        "data-winning": winning,
        // It stands for its button, so the focus goes with it and comes back with it.
        ...(isTapped && { "data-key": `card ${play.code}`, tabindex: -1 }),
        style: at(play.seat),
      },
      drawCard(play),
      named && el("span.oh-whose", { dir: "auto" }, table.seats[play.seat].name),
      (winning || order === 0) && !isTapped && el("span.oh-tag", {}, winning ? "wins" : "led"),
    );
  });
  const playing = table.seats.every((seat) => seat.bid !== null) && table.winner === null;
  const waiting = table.seats.map((_, seat) => {
    if (!playing || table.trick.some((play) => play.seat === seat)) return null;
    const style = { ...at(seat), "z-index": 0 };
    return el("span.oh-spot", { style, "data-moving": seat === table.to_move });
  });
  const style = { "--oh-card": px(card), "--oh-trick": px(height) };
  return el("div.oh-trick", { role: "group", "aria-label": "Trick", style }, waiting, plays);
}

/** @param {Py.BidScene[]} bids */
function drawBids(bids, perRow, page) {
  const buttons = bids.map(({ bid, enabled, why_not, mark }) =>
    el(
      "button.oh-bid-button",
      {
        "aria-label": `bid ${bid}`,
        "aria-description": why_not ?? MARK_WORDS[mark],
        "data-key": `bid ${bid}`,
        "data-choice": true,
        "data-mark": mark,
        disabled: enabled === false,
        onclick: () => page.send("bid", bid),
      },
      bid,
    ),
  );
  const reasons = [...new Set(bids.map((bid) => bid.why_not).filter(Boolean))];
  return el(
    "div.oh-bids",
    { role: "group", "aria-label": "Bids" },
    el("p.oh-bids-title", {}, "How many tricks?"),
    el("div.oh-bid-row", { "data-arrows": true, style: { "--oh-per-row": perRow } }, buttons),
    reasons.map((reason) => el("p.oh-barred", {}, reason)),
  );
}

/** @param {Py.TableScene} table */
function drawTrump({ trump, turned }, width) {
  const suit = trump && SUITS[trump].name;
  const words = suit ? `Trump: ${suit}` : "No trump";
  const label = turned ? `${words}. Turned up: ${cardName(turned)}` : words;
  return el(
    "div.oh-trump",
    { role: "img", "aria-label": label, title: label, style: { "--oh-card": px(width) } },
    turned
      ? drawCard({ code: turned })
      : trump && el("span.oh-trump-suit", { "data-suit": trump }, suitIcon(trump)),
    el("span.oh-fact", {}, suit ? ["Trump", el("b", {}, suit)] : el("b", {}, "No trump")),
  );
}

/** @param {Py.TableScene} table */
function drawProgress({ seats, cards, winner, trick, to_move }) {
  const total = (/** @type {"bid" | "won"} */ key) => seats.reduce((sum, seat) => sum + (seat[key] ?? 0), 0);
  const bids = `Bids: ${total("bid")}`;
  if (seats.some((seat) => seat.bid === null)) {
    const tricks = `${cards} ${cards === 1 ? "trick" : "tricks"}`;
    const known = seats.some((seat) => seat.has_sealed) ? "Bids: secret" : `${bids} so far`;
    return el("div.oh-fact.oh-progress", {}, known, el("b", {}, tricks));
  }
  const over = to_move === null && !trick.length;
  const number = Math.min(cards, total("won") + (winner === null ? 1 : 0));
  const stage = over ? "Round over" : `Trick ${number} of ${cards}`;
  return el("div.oh-fact.oh-progress", {}, `${bids} in all`, el("b", {}, stage));
}
