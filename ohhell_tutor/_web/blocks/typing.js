// What is entered in a form reaches Python after a short pause, and before any other click.
// Python ignores whatever was sent before its last answer, so reports and clicks take turns.

import { twinOf } from "../dom.js";

const PAUSE_MS = 300;

/** The page's one reporter. From its first use, `page.send` waits for what has been entered. */
export function createReporter(page) {
  const { send } = page;
  const due = new Set(); // Each reports one form, and promises to say whether Python took it.
  const clicks = new Set();
  let reporting = null;
  let timer;
  let pressed;
  const isBehind = () => due.size > 0 || reporting !== null;

  async function reportAll() {
    await Promise.all(clicks);
    for (const report of due) {
      due.delete(report);
      if (await report(send)) continue;
      due.add(report);
      return false;
    }
    return true;
  }

  /** Report now. The promise says whether Python has everything. */
  function flush() {
    clearTimeout(timer);
    return (reporting ??= reportAll().finally(() => (reporting = null)));
  }

  /** Send a click in its turn. Its value is read only then. */
  async function click(action, readValue) {
    if (isBehind()) await flush();
    const answer = send(action, readValue());
    clicks.add(answer);
    return answer.finally(() => clicks.delete(answer));
  }

  /** Have a form reported, at once or when the typing pauses. */
  function note(report, when) {
    due.add(report);
    clearTimeout(timer);
    if (when === "now") flush();
    if (when === "soon") timer = setTimeout(flush, PAUSE_MS);
  }

  // The answer to a report may redraw a control while it is held down, and the browser then drops the click.
  function onmousedown({ target, button }) {
    const control = target.closest("label")?.control ?? target.closest("[data-key]");
    pressed = isBehind() && button === 0 && control?.dataset.key ? control : null;
  }

  function onmouseup({ currentTarget: root }) {
    if (pressed && !pressed.isConnected) twinOf(pressed, root)?.click();
    pressed = null;
  }

  // Copy asks Python nothing, so it is held back until its link has caught up.
  async function onclick(event) {
    const { currentTarget: root, target } = event;
    const copy = target.closest(".oh-link button");
    if (!copy || !isBehind()) return;
    event.stopPropagation();
    if (await flush()) twinOf(copy, root)?.click();
  }

  function watch(root) {
    root.addEventListener("mousedown", onmousedown, true);
    root.addEventListener("mouseup", onmouseup, true);
    root.addEventListener("click", onclick, true);
  }

  page.send = (action, value) => click(action, () => value);
  return { note, click, watch };
}
