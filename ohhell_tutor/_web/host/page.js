// Arrange a scene: the top bar, the heading, the table, and the panel beside or under it.

import { blockPage, keepingScroll, showBlocks } from "../blocks/blocks.js";
import { drawButton } from "../blocks/buttons.js";
import { withChips } from "../blocks/chips.js";
import { createLine } from "./line.js";
import { el, fill } from "../dom.js";
import { suitIcon } from "../table/faces.js";
import { wantsStillness } from "../table/motion.js";

export function createPage({ name, fullPage, felt, banner, warning, toggles, learner, send }) {
  const page = blockPage(send);
  const nav = el("nav.oh-nav", { "aria-label": "Sections", "data-arrows": true });
  const titles = el("div.oh-titles");
  const goal = el("p.oh-goal");
  const ask = el("div.oh-blocks");
  const /** @type {HTMLElement} */ status = el("div.oh-status", { role: "status" });
  const buttons = el("div.oh-buttons", { "data-arrows": true });
  const blocks = el("div.oh-blocks");
  const footer = el("div.oh-blocks");
  const line = createLine(felt, page);
  const logo = el("span.oh-logo", {}, suitIcon("S"));
  const brand = el("span.oh-brand", {}, logo, el("span", { dir: "auto" }, name));
  const panel = el("div.oh-panel", {}, ask, line.controls, line.moves, status, buttons, blocks, footer, !fullPage && learner);
  const head = el("div.oh-head", {}, !fullPage && toggles, titles, goal);
  const body = el("div.oh-body", {}, head, felt, panel);
  const bar = fullPage ? el("header.oh-bar", {}, brand, nav, toggles) : nav;
  let said;

  /** @param {Py.Scene} scene */
  function show(scene) {
    const drawAll = (/** @type {Py.Button[]} */ list = []) => list.map((button) => drawButton(button, page));
    body.toggleAttribute("data-table", Boolean(scene.table));
    body.toggleAttribute("data-line", Boolean(scene.line));
    // What changes from step to step stands below the controls, so that it cannot move them.
    if (scene.line) buttons.before(goal);
    else head.append(goal);
    fill(nav, drawAll(scene.nav));
    fill(
      titles,
      scene.subtitle && el("p.oh-subtitle", {}, scene.subtitle),
      scene.title && el(`${fullPage ? "h1" : "h2"}.oh-title`, { dir: "auto" }, scene.title),
    );
    fill(goal, withChips(scene.goal ?? ""));
    line.show(scene.line);
    showBlocks(ask, scene.ask, page);
    fill(buttons, drawAll(scene.buttons));
    showBlocks(blocks, scene.blocks, page);
    showBlocks(footer, scene.footer, page);
    // A screen reader speaks the status each time that it is written.
    if (said !== JSON.stringify(scene.status)) say(scene.status);
    said = JSON.stringify(scene.status);
  }

  /** @param {Py.Status | undefined} verdict */
  function say(verdict) {
    status.dataset.tone = verdict?.tone ?? "plain";
    if (!verdict) return fill(status);
    const headline = el("p.oh-headline", {}, withChips(verdict.headline));
    fill(status, headline, " ", verdict.text && el("p", {}, withChips(verdict.text)));
  }

  /** On a small screen the verdict may lie below the fold. */
  function revealStatus() {
    status.scrollIntoView({ block: "nearest", behavior: wantsStillness() ? "auto" : "smooth" });
  }

  /** @param {Py.Scene} scene */
  function showInPlace(scene) {
    keepingScroll(body, () => show(scene));
    line.reveal();
  }

  return { nodes: [bar, banner, warning, body], show: showInPlace, revealStatus };
}
