// Decide who sits where, and how large the cards can be in the room there is. Lengths are pixels.

const TALL = 1.4; // a card's height, in card widths
const LOOSEST = 1.07; // the step between cards that have room to lie apart, in card widths
const BACKS = 0.24; // the step between cards that are face down
const PLATE = 46; // a name plate, with the gap under it
const TRAY_CARD = 56;
const BID = 50; // a bid button, with its gap
const ROW_SHOWS = 0.6; // the share of a card's height that the next row leaves uncovered
const READABLE = 0.5; // with a smaller step than this, a rival's fan is a heap
const CROWD = 8; // from this many players, rivals' cards are small, so that one's own stay in sight
const PLAIN = { least: 0.48, most: 0.6 }; // the width of a card that shows only its index, in card widths

/** @typedef {{ held: number, heldFaceUp: number, bids: Py.BidScene[], playsAll: boolean }} Deal */

// For each table size, clockwise from the learner: the side of the table, then where that seat's
// card lands, in card widths and card heights from the middle.
const PLACES = {
  2: [["bottom", 0, 0.53], ["top", 0, -0.53]],
  3: [["bottom", 0, 0.53], ["top", -0.6, -0.53], ["top", 0.6, -0.53]],
  4: [["bottom", 0, 0.54], ["left", -1.12, 0], ["top", 0, -0.54], ["right", 1.12, 0]],
  5: [
    ["bottom", 0, 0.62], ["left", -1.12, 0.46], ["top", -0.57, -0.62],
    ["top", 0.57, -0.62], ["right", 1.12, 0.46],
  ],
  6: [
    ["bottom", 0, 0.7], ["left", -1.12, 0.54], ["left", -1.12, -0.54],
    ["top", 0, -0.7], ["right", 1.12, -0.54], ["right", 1.12, 0.54],
  ],
  7: [
    ["bottom", 0, 1.1], ["left", -1.12, 0.95], ["left", -1.12, -0.08], ["top", -0.57, -1.1],
    ["top", 0.57, -1.1], ["right", 1.12, -0.08], ["right", 1.12, 0.95],
  ],
  8: [
    ["bottom", 0, 1.06], ["left", -1.12, 1.06], ["left", -1.12, 0], ["top", -1.12, -1.06],
    ["top", 0, -1.06], ["top", 1.12, -1.06], ["right", 1.12, 0], ["right", 1.12, 1.06],
  ],
  9: [
    ["bottom", 0, 1.59], ["left", -1.12, 1.59], ["left", -1.12, 0.53], ["left", -1.12, -0.53], ["top", -0.57, -1.59],
    ["top", 0.57, -1.59], ["right", 1.12, -0.53], ["right", 1.12, 0.53], ["right", 1.12, 1.59],
  ],
  10: [
    ["bottom", 0, 1.59], ["left", -1.12, 1.59], ["left", -1.12, 0.53], ["left", -1.12, -0.53], ["top", -1.12, -1.59],
    ["top", 0, -1.59], ["top", 1.12, -1.59], ["right", 1.12, -0.53], ["right", 1.12, 0.53], ["right", 1.12, 1.59],
  ],
};

/**
 * The largest layout that is no higher than `height`, or else the smallest. `held` is the size of
 * the longest hand, and `heldFaceUp` that of the longest rival hand that can be read. If the
 * learner `playsAll` the hands on a phone, where they are too small to press, there is a `tray`.
 */
export function layOut({ players, width, height }, /** @type {Deal} */ deal) {
  const smallest = width < 300 ? 36 : 42;
  let layout;
  for (let card = Math.max(smallest, Math.min(76, Math.floor(width / 8.5))); card >= smallest; card--) {
    layout = layoutWith(card, PLACES[players], width, deal);
    if (layout.height <= height) break;
  }
  return layout;
}

function layoutWith(card, places, width, /** @type {Deal} */ { held, heldFaceUp, bids, playsAll }) {
  const narrow = width < 480;
  const crowded = places.length >= CROWD;
  const gap = narrow ? 6 : 12;
  const count = (side) => places.filter((place) => place[0] === side).length;
  const played = narrow ? card + 2 : card * 1.1;
  const reach = (axis) => Math.max(...places.map((place) => Math.abs(place[axis])));
  const wanted = played * (2 * reach(1) + 1);
  const middle = count("left") ? Math.min(wanted + (narrow ? 0 : 70), width * 0.38) : width;
  const squeeze = Math.min(1, (middle - played) / (wanted - played));
  const flank = (width - middle) / 2 - gap;
  const own = Math.min(narrow ? 62 : 104, card * 1.42);
  const top = (width - 2 * gap * (count("top") - 1)) / count("top");
  const rival = rivalsFan(card, count("left") ? Math.min(top, flank) : top, heldFaceUp, crowded && (narrow || !heldFaceUp));
  const fans = { top: rival(top), left: rival(flank), right: rival(flank), bottom: fan(own, width, held, narrow ? 0.48 : 0.4) };
  const trick = {
    card: played,
    named: crowded, // a card can no longer lie beside its own seat alone
    width: middle,
    height: played * TALL * (2 * reach(2) + 1) + 8,
    spots: places.map(([, x, y]) => ({ x: x * played * squeeze, y: y * played * TALL })),
  };
  const turned = narrow ? 34 : Math.max(36, card * 0.7);
  const flanks = count("left") * (fans.left.height + PLATE + gap) - gap;
  const offer = bidPad(bids, narrow ? width : middle);
  const between = Math.max(flanks, trick.height, narrow ? 0 : offer.height);
  const height = PLATE + fans.top.height + between + fans.bottom.height + turned * TALL + 3 * gap + 8;
  const sides = places.map(([side]) => side);
  const tray = narrow && playsAll && (held > 2 || crowded) ? fan(TRAY_CARD, width, held, 0.8) : null;
  return { narrow, gap, sides, fans, tray, trick, turned, bidsPerRow: offer.perRow, height };
}

/** Bids go in even rows, under a title and above the reason why one is barred. @param {Py.BidScene[]} bids */
function bidPad(bids, width) {
  if (!bids.length) return { perRow: 0, height: 0 };
  const rows = Math.ceil(bids.length / Math.floor((width - 14) / BID));
  const reason = bids.some((bid) => bid.why_not) ? 76 : 0;
  return { perRow: Math.ceil(bids.length / rows), height: 44 + rows * BID + reason };
}

/** How to lay out a rival's hand in a given width. If the `narrowest` seat has no room for a fan,
 * or the table no height, every rival has small, plain cards that lie apart. */
function rivalsFan(card, narrowest, held, isCrowded) {
  if (!isCrowded && fan(card, narrowest, held, READABLE).rows === 1) return (width) => fan(card, width, held, READABLE);
  const { rows } = fan(card * PLAIN.least, narrowest, held, LOOSEST);
  const small = Math.min(card * PLAIN.most, narrowest / (LOOSEST * Math.ceil(held / rows)));
  return (width) => ({ ...fan(small, width, held, LOOSEST, LOOSEST), plain: true });
}

/** Room for a hand. Steps between cards are in card widths; below the tightest, rows are added. */
function fan(card, width, held, tightest, rowShows = ROW_SHOWS) {
  const perRow = Math.max(1, Math.floor((width - card) / (card * tightest)) + 1);
  const rows = Math.max(1, Math.ceil(held / perRow));
  const drop = card * TALL * rowShows;
  return { card, width, perRow, rows, drop, height: card * TALL + (rows - 1) * drop, plain: false };
}

/** Where each card lies in its fan, with the width and height of the part that shows. */
export function spread(codes, room) {
  const faceUp = codes.some(Boolean);
  const rows = faceUp ? inRows(codes, room) : [codes];
  const longest = Math.max(2, ...rows.map((row) => row.length));
  const step = Math.min(room.card * (faceUp ? LOOSEST : BACKS), (room.width - room.card) / (longest - 1));
  return rows.flatMap((row, line) => {
    const left = (room.width - room.card - step * (row.length - 1)) / 2;
    return row.map((_, place) => ({
      x: left + place * step,
      y: line * room.drop,
      width: place === row.length - 1 ? room.card : Math.min(step, room.card),
      height: Math.min(room.card * TALL, line === rows.length - 1 ? Infinity : room.drop),
    }));
  });
}

/** Break a hand between suits if it then fits, and otherwise into even rows. */
function inRows(codes, { perRow, rows }) {
  if (codes.length <= perRow) return [codes];
  for (let limit = Math.ceil(codes.length / rows); limit <= perRow; limit++) {
    const broken = betweenSuits(codes, limit);
    if (broken.length <= rows && broken.every((row) => row.length <= limit)) return broken;
  }
  const count = Math.ceil(codes.length / perRow);
  const edge = (row) => Math.ceil((row * codes.length) / count);
  return Array.from({ length: count }, (_, row) => codes.slice(edge(row), edge(row + 1)));
}

function betweenSuits(codes, limit) {
  const rows = [];
  for (const suit of new Set(codes.map((code) => code?.[1]))) {
    const cards = codes.filter((code) => code?.[1] === suit);
    if (rows.length && rows.at(-1).length + cards.length <= limit) rows.at(-1).push(...cards);
    else rows.push(cards);
  }
  return rows;
}
