// Build elements. Strings become text nodes, so nothing that a user typed is ever read as markup.

// Control codes, and those that reorder the text round them, as in `_text/names.py`.
const STEERING = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u206a-\u206f]/gu;
const QUICK_MS = 300; // An answer this quick needs no sign of work.

/** Text as it may be shown. */
export const printable = (text) => text.replace(STEERING, "");

/** `el("p.note", { title: "x" }, "text", child)`. An attribute or child that is absent is left out. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (!isPresent(value)) continue;
    if (name === "style") setStyles(node, value);
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), (event) => markAtWork(node, value(event)));
    else if (name === "title" || name === "aria-label") node.setAttribute(name, printable(`${value}`));
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

/** When a handler gives a promise that is slow to settle, show and say that its control is at work. */
function markAtWork(pressed, work) {
  const root = work instanceof Promise && pressed.closest(".oh-root");
  if (!root) return;
  const stripe = el("span.oh-at-work");
  const voice = root.appendChild(el("p.oh-unseen", { "aria-live": "polite" }));
  function mark() {
    // A redraw may have replaced it. A file box is unseen, inside its label.
    const control = pressed.isConnected ? pressed : root.querySelector(`[data-key="${CSS.escape(pressed.dataset.key)}"]`);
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

/** Replace a node's children. */
export function fill(node, ...children) {
  const present = children.flat(Infinity).filter((child) => isPresent(child) && child !== "");
  node.replaceChildren(...present.map((child) => (typeof child === "string" ? printable(child) : child)));
  return node;
}

export function setStyles(node, styles) {
  for (const [name, value] of Object.entries(styles)) node.style.setProperty(name, value);
}

/** An id that no other widget on the page has. */
export const uniqueId = () => `oh-${Math.random().toString(36).slice(2)}`;

export const px = (length) => `${Math.round(length * 10) / 10}px`;

const isPresent = (value) => value !== undefined && value !== null && value !== false;
