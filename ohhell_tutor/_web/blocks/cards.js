// Rows of small cards, and menus of tiles.

import { pressing } from "./buttons.js";
import { withChips } from "./chips.js";
import { el, uniqueId } from "../dom.js";
import { cardFace, cardName, suitIcon } from "../table/faces.js";
import { MARK_WORDS } from "../table/seat.js";
/** @import { Draw, Page } from "./blocks.js" */

/** Only the index: a whole face cannot be read at this size.
 * @param {Py.CardScene} card @param {string} action @param {Page} page */
function smallCard({ code, playable = false, why_not, mark }, action, page) {
  if (!code) return el("span.oh-small", { role: "img", "aria-label": "face down", "data-back": true });
  const face = [el("b", {}, code[0] === "T" ? "10" : code[0]), suitIcon(code[1])];
  const shared = {
    "aria-label": cardName(code),
    "aria-description": why_not ?? MARK_WORDS[mark],
    "data-suit": code[1],
    "data-mark": mark,
    "data-barred": Boolean(why_not),
    title: why_not,
  };
  if (!playable) return el("span.oh-small", { role: "img", ...shared }, face);
  const onclick = () => page.send(action, code);
  return el("button.oh-small", { "data-key": `small ${action} ${code}`, onclick, ...shared }, face);
}

/** @type {Draw<Py.Cards>} */
export function cards({ label, rows, action = "play" }, page) {
  const drawRow = (/** @type {Py.CardRow} */ row) =>
    el(
      "div.oh-card-row",
      { role: "group", "aria-label": row.label },
      el("span", { dir: "auto" }, withChips(row.label)),
      el("div", {}, row.cards.length ? row.cards.map((card) => smallCard(card, action, page)) : "none"),
    );
  return el(
    "div.oh-cards",
    { role: "group", "aria-label": label, "data-arrows": true },
    el("h3.oh-caption", {}, withChips(label)),
    rows.map(drawRow),
  );
}

/** A plain link would load all of JupyterLab again. A link in the notebook's text opens just a tab. */
function followInLab(event) {
  const file = (link) => link.pathname.split("/").pop();
  const links = event.currentTarget.closest(".jp-NotebookPanel")?.querySelectorAll(".jp-RenderedMarkdown a") ?? [];
  const twin = [...links].find((link) => file(link) === file(event.currentTarget));
  if (!twin) return;
  event.preventDefault();
  twin.click();
}

/** @param {Py.Tile} tile @param {Page} page */
function drawTile({ label, text, action, value, href, cards: codes = [], badge, primary }, page) {
  const id = uniqueId();
  const fan = codes.map((code, index) =>
    el("span", { style: { "--oh-turn": index - (codes.length - 1) / 2 } }, cardFace(code)),
  );
  const linked = href !== undefined && new URL(href, location.href).origin === location.origin;
  return el(
    linked ? "a.oh-tile" : "button.oh-tile",
    {
      "aria-label": label,
      "aria-describedby": id,
      "data-key": `tile ${label}`,
      "data-primary": primary,
      ...(linked ? { href, onclick: followInLab } : { disabled: !action, onclick: pressing(`tile ${label}`, () => page.send(action, value)) }),
    },
    fan.length > 0 && el("span.oh-fan", { "aria-hidden": "true" }, fan),
    el(
      "span.oh-tile-words",
      {},
      el("b", {}, label),
      el("span", { id }, badge && [el("span.oh-badge", {}, badge), " "], withChips(text)),
    ),
  );
}

/** @type {Draw<Py.Tiles>} */
export function tiles({ label, tiles: list }, page) {
  return el(
    "div.oh-tiles",
    { role: "group", "aria-label": label },
    el("h3.oh-caption", {}, label),
    el("div", {}, list.map((tile) => drawTile(tile, page))),
  );
}
