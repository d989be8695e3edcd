// Use the pauses between clicks: ask Python for one small step at a time of any work that it has put off.

const QUIET_MS = 400; // A hand that is moving is about to click.
const BETWEEN_MS = 60; // A room takes 20 messages a second.
const BUSY_MS = 1000;
const STIRRINGS = ["pointermove", "pointerdown", "keydown"];
const HELD_MS = 1000;
const CLICK_MS = 80; // On a touch screen the click comes a moment after the finger lifts.

/** The browser drops a click on what was redrawn. So what comes unasked during a press is held until it is over. */
export const afterPress = (() => {
  let held = null;
  let timer;
  function releaseIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const due = held ?? [];
      held = null;
      for (const act of due) act();
    }, ms);
  }
  addEventListener("pointerdown", () => ((held ??= []), releaseIn(HELD_MS)), true);
  for (const lifted of ["pointerup", "pointercancel"]) addEventListener(lifted, () => releaseIn(CLICK_MS), true);
  addEventListener("click", () => releaseIn(0), true);
  return (act) => (held ? held.push(act) : act());
})();

/** `step()` promises to wait for Python's reply. `isWaiting()` says whether a click has yet to have its own. */
export function createIdle({ step, isWaiting }) {
  let [hasWork, isStepping, wait] = [false, false, QUIET_MS];
  let timer;

  function later(ms) {
    clearTimeout(timer);
    if (hasWork) timer = setTimeout(work, ms);
  }

  async function work() {
    if (isStepping || isWaiting()) return later(QUIET_MS);
    [isStepping, wait] = [true, BUSY_MS]; // A busy room answers without a word of the record.
    await step();
    isStepping = false;
    later(wait);
  }

  function pause() {
    wait = QUIET_MS;
    later(wait);
  }

  /** After a fault, nothing more is asked until some other reply comes. @param {Py.Reply} reply */
  function hear({ record, problem }) {
    if (isStepping && problem) return void (hasWork = false);
    if (!record) return;
    hasWork = record.has_work === true;
    if (isStepping && wait === BUSY_MS) wait = BETWEEN_MS;
    else pause();
  }

  function close() {
    hasWork = false;
    clearTimeout(timer);
    for (const name of STIRRINGS) removeEventListener(name, pause, true);
  }

  for (const name of STIRRINGS) addEventListener(name, pause, true);
  return { hear, isStepping: () => isStepping, close };
}
