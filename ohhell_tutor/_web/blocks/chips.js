// Draw the cards named in a sentence as chips, which point at those cards on the table.

import { el } from "../dom.js";
import { SUITS, cardName } from "../table/faces.js";

const LETTERS = Object.fromEntries(Object.entries(SUITS).map(([key, suit]) => [suit.symbol, key]));
const PRINTED_CARD = /^(?:10|[2-9JQKA])[♠♥♦♣]$/;
const WITH_SUIT = /([\p{L}\p{N}]{1,3}[♠♥♦♣])/u; // More than a rank, so that the end of a word is not taken for one.
const PROSE = ".oh-status, .oh-paragraph";
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** The sentence as a list of strings and chips. Its text stays exactly as it was. @param {string} text */
export function withChips(text) {
  return text.split(WITH_SUIT).map((part) => {
    if (!PRINTED_CARD.test(part)) return part;
    const suit = LETTERS[part.at(-1)];
    const code = (part.startsWith("10") ? "T" : part[0]) + suit;
    const named = { role: "img", "aria-label": cardName(code) };
    return el("span.oh-chip", { "data-chip": code, "data-suit": suit, ...named }, part);
  });
}

/** Make one tab stop of each passage that names a card on the table. */
export function makeChipStops(root) {
  const cards = new Set([...root.querySelectorAll(".oh-felt [data-card]")].map((card) => card.dataset.card));
  for (const passage of root.querySelectorAll(PROSE)) {
    const stops = [...passage.querySelectorAll("[data-chip]")].filter((chip) => cards.has(chip.dataset.chip));
    for (const chip of stops) chip.tabIndex = chip === stops[0] ? 0 : -1;
  }
}

/** Raise the card whose chip is under the pointer, was last touched, or has the focus. */
export function followChips(root) {
  const point = (code) => {
    for (const card of root.querySelectorAll("[data-card]")) {
      card.toggleAttribute("data-pointed", card.dataset.card === code);
    }
  };
  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, ({ target }) => point(target.dataset?.chip));
  }
  root.addEventListener("focusout", ({ target }) => target.dataset?.chip && point());
  root.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && point());
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!target.dataset?.chip || !(key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    const stops = [...target.closest(PROSE).querySelectorAll("[data-chip][tabindex]")];
    event.preventDefault();
    stops.at((stops.indexOf(target) + STEPS[key]) % stops.length).focus();
  });
}
