// Build elements. Strings become text nodes, so nothing that a user typed is ever read as markup.

// Control codes, and those that reorder the text round them, as in `_text/words.py`.
const STEERING = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u206a-\u206f]/gu;
const QUICK_MS = 300; // An answer this quick needs no sign of work.

/** @typedef {string | number | boolean | null | undefined} Plain */
/** @typedef {Plain | Node | { [place: number]: Child, length: number }} Child */

/** Text as it may be shown. @param {string} text */
export const printable = (text) => text.replace(STEERING, "");

/** `el("p.note", { title: "x" }, "text", child)`. An attribute or child that is absent is left out.
 * @param {Record<string, Plain | Function | Record<string, Plain>>} attributes @param {...Child} children */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(/** @type {Record<string, any>} */ (attributes))) {
    if (!isPresent(value)) continue;
    if (name === "style") for (const style of Object.entries(value)) node.style.setProperty(...style);
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), (event) => markAtWork(node, node.closest(".oh-root"), value(event)));
    else if (name === "title" || name === "aria-label") node.setAttribute(name, printable(`${value}`));
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

/** When a handler gives a promise that is slow to settle, show and say that its control is at work. */
function markAtWork(pressed, root, work) {
  if (!(root && work instanceof Promise)) return;
  const stripe = el("span.oh-at-work");
  const voice = root.appendChild(el("p.oh-unseen", { "aria-live": "polite" }));
  function mark() {
    // A redraw may have replaced it. A file box is unseen, inside its label.
    const control = pressed.isConnected ? pressed : twinOf(pressed, root);
    const face = control?.closest("label") ?? control;
    if (face && !face.contains(stripe)) face.append(stripe);
    face?.setAttribute("aria-busy", "true");
    voice.textContent ||= "Working…";
  }
  const timer = setInterval(mark, QUICK_MS);
  work.finally(() => {
    clearInterval(timer);
    stripe.parentElement?.removeAttribute("aria-busy");
    stripe.remove();
    voice.remove();
  });
}

/** Replace a node's children. @param {...Child} children */
export function fill(node, ...children) {
  const present = /** @type {unknown[]} */ (children).flat(Infinity).filter((child) => isPresent(child) && child !== "");
  node.replaceChildren(...present.map((child) => (typeof child === "string" ? printable(child) : child)));
  return node;
}

/** An element of SVG. */
export function shape(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** The control that stands for this one after a redraw. */
export const twinOf = (control, root) => root.querySelector(`[data-key="${CSS.escape(control.dataset.key)}"]`);

/** An id that no other widget on the page has. */
export const uniqueId = () => `oh-${Math.random().toString(36).slice(2)}`;

/** A flag as the text "true" or "false". @param {boolean | undefined} flag */
export const flagText = (flag) => flag?.toString();

export const px = (length) => `${Math.round(length * 10) / 10}px`;

const isPresent = (value) => value !== undefined && value !== null && value !== false;
