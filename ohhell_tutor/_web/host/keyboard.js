// Arrow keys, and a focus that outlives redraws.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SKIP_KEYS = ["Enter", " ", "Escape"];
const CHOICE = "[data-choice]:enabled";
const LINE_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "trick" };
const CAREFUL = "[data-careful]";

/** `skip()` jumps to the end of any play in progress, and says whether there was some. */
export function listenToKeys(root, skip) {
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation(); // or JupyterLab would take it as a command
    if (target.matches("input, textarea, select")) return;
    const resting = target.matches(".oh-felt, .oh-root");
    // A key held down must not press one button after another.
    if (event.repeat && key === "Enter" && target.matches("button")) return event.preventDefault();
    const step = key in LINE_KEYS && root.querySelector(`.oh-steps [data-action="${LINE_KEYS[key]}"]`);
    if (step && !target.matches(`${CHOICE}, [data-chip]`)) {
      event.preventDefault();
      return step.click();
    }
    if (resting && (SKIP_KEYS.includes(key) || key in STEPS) && skip()) return event.preventDefault();
    const group = target.closest("[data-arrows]");
    const buttons = [...(group?.querySelectorAll("button:enabled") ?? root.querySelectorAll(`${CHOICE}, ${CAREFUL}`))];
    const here = buttons.indexOf(target);
    let next;
    if (here >= 0 && key in STEPS) next = buttons.at((here + STEPS[key]) % buttons.length);
    else if (here >= 0) next = { Home: buttons[0], End: buttons.at(-1) }[key];
    else if (resting) next = { ArrowRight: buttons[0], ArrowLeft: buttons.at(-1) }[key];
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}

/** Make a change. If it destroys the focused control, focus its twin or the next thing to do. */
export function keepingFocus(root, change) {
  const was = /** @type {HTMLInputElement} */ (document.activeElement);
  const inside = root.contains(was);
  const wasStepping = was?.matches(".oh-steps *, .oh-moves *, [data-line] > .oh-felt");
  const caret = [was?.selectionStart, was?.selectionEnd, was?.selectionDirection];
  change();
  if (!inside) return;
  // The felt holds the focus only while cards are moving.
  if (document.activeElement === was && !was.matches(".oh-felt")) return;
  const first = (selector) => root.querySelector(selector);
  const twin = was.dataset.key && first(`[data-key="${CSS.escape(was.dataset.key)}"]:not(:disabled)`);
  // A second press of a key must neither reach a careful button, nor act on what one has shown.
  // Nor may it run off the end of a line.
  const onward = !was.matches(CAREFUL) && !wasStepping && (first(CHOICE) || first(`.oh-body [data-primary]:enabled:not(${CAREFUL})`));
  const next = twin || first(".oh-felt[data-moving]") || onward;
  (next || root).focus({ preventScroll: true });
  if (twin && typeof caret[0] === "number") twin.setSelectionRange?.(...caret);
}
