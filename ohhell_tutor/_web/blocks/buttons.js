// Draw a scene's buttons.

import { el, flagText } from "../dom.js";
import { drawText } from "./prose.js";
import { MARK_WORDS } from "../table/seat.js";
/** @import { Page } from "./blocks.js" */

const DOUBLE_TAP_MS = 700;
let lastPressed;

/** A click handler that ignores the second half of a double click that began on something else. */
export function pressing(name, act) {
  return (event) => {
    if (event.detail > 1 && name !== lastPressed) return;
    lastPressed = name;
    return act();
  };
}

/** @param {Py.Button} button @param {Pick<Page, "send">} page */
export function drawButton({ label, prose, action, value, enabled = true, primary, pressed, mark, careful }, page) {
  const key = `${action} ${JSON.stringify(value ?? null)}`;
  const button = el(
    "button.oh-button",
    {
      "data-key": key,
      "data-action": action,
      "data-primary": primary,
      "data-careful": careful,
      "data-mark": mark,
      // Its own label, so that a card in it is not read as the name of a card in the hand.
      "aria-label": label,
      "aria-description": MARK_WORDS[mark],
      "aria-pressed": flagText(pressed),
      disabled: !enabled || careful,
      onclick: pressing(`${key} ${label}`, () => page.send(action, value)),
    },
    el("span", {}, drawText(label, prose)),
  );
  // It may lie where the last tap fell, and what it does cannot be taken back.
  if (careful) setTimeout(() => (button.disabled = !enabled), DOUBLE_TAP_MS);
  return button;
}
