// Draw blocks of every kind. A control with a `data-key` keeps the focus across redraws, and arrow
// keys move among those inside `data-arrows`.

import { drawButton } from "./buttons.js";
import { cards, tiles } from "./cards.js";
import { withChips } from "./chips.js";
import { el } from "../dom.js";
import { chart, drawing, figures, grid } from "./figures.js";
import { link, qr, upload } from "./files.js";
import { drawFold } from "./fold.js";
import { form } from "./form.js";
import { drawText } from "./prose.js";

/** @typedef {(action: string, value?: unknown) => Promise<unknown>} Send Reports a click. A handler
 * returns its promise, so that the control is marked until Python answers. */
/** @typedef {{ send: Send, recall: <T>(key: string, make: () => T) => T }} Page */
/** @template Block @typedef {(block: Block, page: Page) => Element} Draw */

/** @type {{ [Block in Py.Block as Block["kind"]]: Draw<Block> }} */
const KINDS = { cards, chart, choices, code, drawing, figures, fold, form, grid, link, paragraph, qr, tiles, upload };
const SHORT_LABEL = 12; // answers no longer than this sit side by side

/** What blocks are drawn with. `recall` makes a thing once, which then outlives redraws. @returns {Page} */
export function blockPage(send) {
  const memory = new Map();
  return { send, recall: (key, make) => memory.get(key) ?? memory.set(key, make()).get(key) };
}

/** @type {Draw<Py.Paragraph>} */
function paragraph({ text, prose, heading, quiet }) {
  return el(
    "div.oh-paragraph",
    { "data-quiet": quiet },
    heading && el("h3", {}, withChips(heading)),
    el("p", {}, drawText(text, prose)),
  );
}

/** @type {Draw<Py.Code>} */
function code({ label, text }) {
  const listing = el("pre", { role: "group", "aria-label": label, tabindex: 0 }, text);
  return el("div.oh-code", {}, el("h3.oh-caption", {}, label), listing);
}

/** @type {Draw<Py.Choices>} */
function choices({ label, buttons, quiet }, page) {
  const short = buttons.every((button) => button.label.length <= SHORT_LABEL);
  return el(
    "div.oh-choices",
    { role: "group", "aria-label": label, "data-short": short, "data-quiet": quiet },
    el("h3.oh-caption", {}, label),
    el("div", { "data-arrows": true }, buttons.map((button) => drawButton(button, page))),
  );
}

/** @type {Draw<Py.Fold>} */
function fold(block, page) {
  const content = el("div.oh-blocks");
  showBlocks(content, block.blocks, page);
  // A heading that only repeats the fold's label is left to screen readers.
  for (const caption of content.querySelectorAll(".oh-caption")) {
    caption.classList.toggle("oh-unseen", caption.textContent === block.label);
  }
  return drawFold({ label: block.label, open: block.open }, content, page);
}

/** Make a change, and leave each scrolling part where it was. One at its end may follow the end. */
export function keepingScroll(root, change) {
  const parts = () => [...root.querySelectorAll("[data-scroll]")];
  const placeOf = ({ scrollLeft, scrollTop, scrollHeight, clientHeight }) => ({
    left: scrollLeft,
    top: scrollTop,
    atEnd: scrollTop + clientHeight >= scrollHeight - 2,
  });
  const places = new Map(parts().map((part) => [part.dataset.scroll, placeOf(part)]));
  change();
  for (const part of parts()) {
    const { left = 0, top = 0, atEnd = true } = places.get(part.dataset.scroll) ?? {};
    part.scrollTo(left, atEnd && "follow" in part.dataset ? part.scrollHeight : top);
  }
}

const drawn = new WeakMap();

/** Put blocks in a container. One that has not changed is left alone, with whatever it holds.
 * @param {Py.Block[] | undefined} blocks @param {Page} page */
export function showBlocks(container, blocks = [], page) {
  const spare = [...container.children];
  const nodes = blocks.map((block) => {
    const key = JSON.stringify(block);
    const index = spare.findIndex((node) => drawn.get(node) === key);
    if (index >= 0) return spare.splice(index, 1)[0];
    if (!Object.hasOwn(KINDS, block.kind)) throw new Error(`There is no "${block.kind}" block.`);
    const node = /** @type {Draw<Py.Block>} */ (KINDS[block.kind])(block, page);
    drawn.set(node, key);
    return node;
  });
  // A form may give its own node back, and a field that leaves the page loses a phone's keyboard.
  for (const node of spare) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (container.children[index] !== node) container.insertBefore(node, container.children[index] ?? null);
  });
}
