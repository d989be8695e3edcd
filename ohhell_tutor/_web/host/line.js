// A line of play: its controls, its move list, and on a phone the table pinned above them.

import { showBlocks } from "../blocks/blocks.js";
import { drawButton } from "../blocks/buttons.js";
import { el, fill, px } from "../dom.js";

/** @param {HTMLElement} felt */
export function createLine(felt, page) {
  const controls = el("div.oh-steps", { role: "group", "aria-label": "Step through" });
  const moves = el("div.oh-blocks.oh-moves");
  let shown, hasMoved;
  // A table too tall to pin whole slides up as far as it must. The style sheet needs its height.
  new ResizeObserver(() => felt.parentElement.style.setProperty("--oh-tall", px(felt.offsetHeight))).observe(felt);

  /** @param {Py.LineScene | undefined} line */
  function show(line) {
    const buttons = (line?.controls ?? []).map((button) => drawButton(button, page));
    for (const button of buttons) button.title = button.textContent;
    fill(controls, buttons);
    showBlocks(moves, line?.moves.rows.length ? [line.moves] : [], page);
    const now = JSON.stringify(line ?? null);
    [hasMoved, shown] = [Boolean(line && shown) && now !== shown, now];
  }

  /** After a step, bring it into the list's view, and on a phone give the whole screen to the line. */
  function reveal() {
    const current = moves.querySelector("[aria-current]");
    const list = current?.closest(".oh-scroller");
    list?.scrollTo(current.offsetLeft - list.clientWidth / 2, current.offsetTop - list.clientHeight / 2);
    const isPinned = getComputedStyle(controls).bottom === "0px";
    if (hasMoved && isPinned && felt.getBoundingClientRect().top > 1) felt.scrollIntoView();
  }

  return { controls, moves, show, reveal };
}
