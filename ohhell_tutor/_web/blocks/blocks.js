// The registry of block kinds. A family is a module that maps each of its kinds to a function
// `(block, page) => element`, where `page.send(action, value)` reports a click. A handler returns
// that promise, so that its control is marked until Python answers. A control with a `data-key`
// keeps the focus across redraws; arrow keys move among those inside `data-arrows`.
// `page.recall(key, fresh)` gives an object that outlives redraws, for what the learner has done.

import { CARD_BLOCKS } from "./cards.js";
import { FIGURE_BLOCKS } from "./figures.js";
import { FILE_BLOCKS } from "./files.js";
import { FORM_BLOCKS } from "./form.js";
import { TEXT_BLOCKS } from "./text.js";
import { el } from "../dom.js";
import { drawFold } from "./fold.js";

const KINDS = { ...TEXT_BLOCKS, ...FORM_BLOCKS, ...FIGURE_BLOCKS, ...CARD_BLOCKS, ...FILE_BLOCKS, fold };

function fold(block, page) {
  const content = el("div.oh-blocks");
  showBlocks(content, block.blocks, page);
  // A heading that only repeats the fold's label is left to screen readers.
  for (const caption of content.querySelectorAll(".oh-caption")) {
    caption.classList.toggle("oh-unseen", caption.textContent === block.label);
  }
  return drawFold(block, content, page);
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

/** Put blocks in a container. One that has not changed is left alone, with whatever it holds. */
export function showBlocks(container, blocks = [], page) {
  const spare = [...container.children];
  const nodes = blocks.map((block) => {
    const key = JSON.stringify(block);
    const index = spare.findIndex((node) => drawn.get(node) === key);
    if (index >= 0) return spare.splice(index, 1)[0];
    if (!Object.hasOwn(KINDS, block.kind)) throw new Error(`There is no "${block.kind}" block.`);
    const node = KINDS[block.kind](block, page);
    drawn.set(node, key);
    return node;
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (container.children[index] !== node) container.insertBefore(node, container.children[index] ?? null);
  });
}
