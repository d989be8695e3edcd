// A part of the page that opens and closes, and stays as the learner left it.

import { el } from "../dom.js";

/** The scene's `open` counts at first and whenever it changes. `insist` opens it regardless.
 * @param {{ label: string, key?: string, open?: boolean, insist?: boolean }} fold */
export function drawFold({ label, key = label, open = false, insist = false }, content, page) {
  const memory = page.recall(`fold ${key}`, () => ({}));
  const now = insist || (memory.given === open ? memory.node.open : open);
  const summary = el("summary", { "data-key": `fold ${key}` }, label);
  memory.given = open;
  memory.node = el("details.oh-fold", { open: now }, summary, content);
  return memory.node;
}
