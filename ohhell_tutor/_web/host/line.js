// A line of play: its controls, its move list, and on a phone the table pinned above them.

import { showBlocks } from "../blocks/blocks.js";
import { drawButton } from "../blocks/buttons.js";
import { el, fill, px } from "../dom.js";

/** @param {HTMLElement} felt @param {HTMLElement} status */
export function createLine(felt, status, page) {
  const controls = el("div.oh-steps", { role: "group", "aria-label": "Step through" });
  const moves = el("div.oh-blocks.oh-moves");
  let before, shown;
  // A table too tall to pin whole slides up as far as it must. The style sheet needs its height.
  const measure = () => felt.parentElement.style.setProperty("--oh-tall", px(felt.offsetHeight));
  new ResizeObserver(measure).observe(felt);

  /** @param {Py.LineScene | undefined} line */
  function show(line) {
    const buttons = (line?.controls ?? []).map((button) => drawButton(button, page));
    for (const button of buttons) button.title = button.textContent;
    fill(controls, buttons);
    showBlocks(moves, line?.moves.rows.length ? [line.moves] : [], page);
    [before, shown] = [shown, line ? JSON.stringify(line) : ""];
  }

  /** After a step, bring it into the list's view, and on a phone give the whole screen to the line.
   * A verdict comes up under the table, unless the learner `isBrowsing` the blocks further down. */
  function reveal(isBrowsing) {
    const current = moves.querySelector("[aria-current]");
    const list = current?.closest(".oh-scroller");
    list?.scrollTo(current.offsetLeft - list.clientWidth / 2, current.offsetTop - list.clientHeight / 2);
    if (!shown || before === undefined || before === shown) return;
    measure();
    const isPinned = getComputedStyle(controls).bottom === "0px";
    if (!isPinned) return void (before || controls.scrollIntoView({ block: "nearest" }));
    if (status.dataset.tone !== "plain" && !isBrowsing) status.scrollIntoView();
    else if (felt.getBoundingClientRect().top > 1) felt.scrollIntoView();
  }

  return { controls, moves, show, reveal };
}
