// Our own deck, drawn in SVG on a card 100 wide and 140 high. Colours are in faces.css.

import { shape } from "../dom.js";

export const SUITS = {
  S: { symbol: "♠", name: "spades" },
  H: { symbol: "♥", name: "hearts" },
  D: { symbol: "♦", name: "diamonds" },
  C: { symbol: "♣", name: "clubs" },
};

const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

// Each outline is centred on the origin and is 20 high.
const STEM = "M0 2C-.3 6.5-1.6 8.6-3.8 10H3.8C1.6 8.6.3 6.5 0 2Z";
const PIPS = {
  S: [
    "M0-10C2.5-5.5 9-2.5 9 2.6C9 7.6 2.4 8.2 0 3.4C-2.4 8.2-9 7.6-9 2.6C-9-2.5-2.5-5.5 0-10Z",
    STEM,
  ],
  H: ["M0 10C-2.5 5-9.4 1-9.4-4.4C-9.4-10.6-1.8-11.2 0-5.2C1.8-11.2 9.4-10.6 9.4-4.4C9.4 1 2.5 5 0 10Z"],
  D: ["M0-10.5Q3.4-4.6 8.2 0Q3.4 4.6 0 10.5Q-3.4 4.6-8.2 0Q-3.4-4.6 0-10.5Z"],
  C: [disc(0, -5.4, 4.6), disc(-5.2, 2.4, 4.6), disc(5.2, 2.4, 4.6), disc(0, 0.6, 2.6), STEM],
};

// For each number, the heights of its pairs of pips, then of those down the middle.
const LAYOUTS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [[32, 70, 108], [51, 89]],
  9: [[26, 54, 86, 114], [70]],
  T: [[26, 55, 85, 114], [40.5, 99.5]],
};

// A court figure is drawn around its nose, as [paint, outline] pairs from back to front.
const ROBE = ["ink", "M-27 34C-26 22-17 17-8 15H8C17 17 26 22 27 34Z"];
const FACE = [
  ["skin", "M-9.5-9H9.5V2C9.5 9 5 13 0 13C-5 13-9.5 9-9.5 2Z"],
  ["dark", `${disc(-4, -1.5, 1.1)}${disc(4, -1.5, 1.1)}`],
  ["line", "M0-1L-1.3 3.8H.8"],
];
const COURTS = {
  K: [
    ROBE,
    ["gold", "M-13 16L-5 34H5L13 16Z"],
    ["silver", "M-10-9C-16-2-16 8-13 13H13C16 8 16-2 10-9Z"],
    ...FACE,
    ["silver", "M-9.5 3Q-5 8 0 5.5Q5 8 9.5 3Q10 17 0 23Q-10 17-9.5 3Z"],
    ["line", "M-2.6 9.2H2.6"],
    ["gold", "M-11-7L-15-23L-7-16L0-25L7-16L15-23L11-7Z"],
    ["ink", disc(0, -12, 2.2)],
  ],
  Q: [
    ["hair", "M0-14C-18-14-13 6-19 20H19C13 6 18-14 0-14Z"],
    ROBE,
    ["skin", "M-4 10V15L-9 16Q0 30 9 16L4 15V10Z"],
    ["gold", `${disc(-5, 19.5, 1.5)}${disc(0, 22, 1.9)}${disc(5, 19.5, 1.5)}`],
    ...FACE,
    ["hair", "M-10.5 0V-10H10.5V0Q8-7 0-8.5Q-8-7-10.5 0Z"],
    ["lips", "M-3 7.4Q0 6.2 3 7.4Q0 10.6-3 7.4Z"],
    ["gold", "M-9-10L-11-20Q-5-13 0-22Q5-13 11-20L9-10Q0-13-9-10Z"],
    ["ink", `${disc(-11, -21, 1.6)}${disc(0, -23, 1.8)}${disc(11, -21, 1.6)}`],
  ],
  J: [
    ROBE,
    ["gold", "M-21 21L-15 17.5L9 34H-2Z"],
    ["paper", "M-10 11H10L12 19L4 17L0 21L-4 17L-12 19Z"],
    ["gold", "M-10-9C-14-3-15 5-13 9H13C15 5 14-3 10-9Z"],
    ...FACE,
    ["line", "M-3 7.4Q0 9.4 3 7.4"],
    ["paper", "M5-14Q10-27 24-24Q19-13 5-14Z"],
    ["ink", "M-11-7C-22-14-10-21 1-20C12-19 17-13 11-7Z"],
    ["gold", "M-11.5-10H11.5V-6H-11.5Z"],
  ],
};

const UPSIDE_DOWN = "rotate(180 50 70)";
const drawn = new Map();

/** A card's name as it is said aloud, such as "king of diamonds". @param {string} code */
export function cardName(code) {
  const [rank, suit] = code;
  return `${RANK_NAMES[rank] ?? rank} of ${SUITS[suit].name}`;
}

/** The face of the card with this code, such as "TD". @param {string} code */
export function cardFace(code) {
  if (!drawn.has(code)) drawn.set(code, drawFace(code));
  return drawn.get(code).cloneNode(true);
}

/** Only a card's index, to be read where the card is small. @param {string} code */
export function plainFace(code) {
  const [rank, suit] = code;
  return card(suit, [shape("g", { transform: "translate(11.6 -8) scale(2.4)" }, corner(rank, suit))]);
}

/** The back of any card. */
export function cardBack() {
  const lattice = [28, 56, 84, 112].flatMap((y) => [28, 50, 72].map((x) => pip("D", x, y, 21)));
  return card("", [
    shape("rect", { class: "oh-paint-back", x: 6, y: 6, width: 88, height: 128, rx: 5 }),
    shape("rect", { class: "oh-paint-rule", x: 11, y: 11, width: 78, height: 118, rx: 3 }),
    shape("g", { class: "oh-paint-lattice" }, lattice),
  ]);
}

/** A suit's sign, the size and colour of the text around it. @param {string} suit */
export function suitIcon(suit) {
  const attributes = { class: "oh-suit-icon", viewBox: "-11 -11 22 22", "aria-hidden": "true" };
  return shape("svg", attributes, [pip(suit, 0, 0, 20)]);
}

function drawFace(code) {
  const [rank, suit] = code;
  const half = () => [...corner(rank, suit), ...(COURTS[rank] ? court(rank) : [])];
  const halves = [shape("g", {}, half()), shape("g", { transform: UPSIDE_DOWN }, half())];
  if (rank === "A") return card(suit, [...halves, pip(suit, 50, 70, 50)]);
  const [pairs, singles] = LAYOUTS[rank] ?? [[], []];
  const places = [...pairs.flatMap((y) => [[39, y], [61, y]]), ...singles.map((y) => [50, y])];
  const size = places.length > 8 ? 16.5 : places.length > 3 ? 19 : 26;
  return card(suit, [...halves, ...places.map(([x, y]) => pip(suit, x, y, size, y > 70))]);
}

function corner(rank, suit) {
  const squeezed = rank === "T" ? { textLength: 26, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = shape("text", { x: 16, y: 29, ...squeezed }, [rank === "T" ? "10" : rank]);
  return [index, pip(suit, 16, 46, 21)];
}

function court(rank) {
  const figure = COURTS[rank].map(([paint, d]) => shape("path", { class: `oh-paint-${paint}`, d }));
  return [
    shape("path", { class: "oh-paint-panel", d: "M31 70V11Q31 7 35 7H89Q93 7 93 11V70Z" }),
    shape("g", { class: "oh-court", transform: "translate(62 36)" }, figure),
  ];
}

function card(suit, parts) {
  const edge = { class: "oh-paint-card", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 };
  const attributes = { class: "oh-face", "data-suit": suit, viewBox: "0 0 100 140" };
  return shape("svg", { ...attributes, "aria-hidden": "true" }, [shape("rect", edge), ...parts]);
}

function pip(suit, x, y, height, inverted = false) {
  const transform = `translate(${x} ${y}) scale(${height / 20})${inverted ? " rotate(180)" : ""}`;
  return shape("g", { transform }, PIPS[suit].map((d) => shape("path", { d })));
}

function disc(x, y, radius) {
  const arc = `a${radius} ${radius} 0 1 0`;
  return `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0Z`;
}
