// Arrange a scene: the top bar, the heading, the table, the panel, and a banner for what has gone wrong.

import { blockPage, keepingScroll, showBlocks } from "../blocks/blocks.js";
import { drawButton } from "../blocks/buttons.js";
import { withChips } from "../blocks/chips.js";
import { drawText } from "../blocks/prose.js";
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
  const dock = el("div.oh-blocks.oh-dock", { "aria-live": "polite" });
  const line = createLine(felt, status, page);
  const logo = el("span.oh-logo", {}, suitIcon("S"));
  const brand = el("span.oh-brand", {}, logo, el("span", { dir: "auto" }, name));
  const panel = el("div.oh-panel", {}, ask, line.controls, line.moves, status, buttons, blocks, footer, !fullPage && learner, dock);
  const head = el("div.oh-head", {}, !fullPage && toggles, titles, goal);
  const body = el("div.oh-body", {}, head, felt, panel);
  const bar = fullPage ? el("header.oh-bar", {}, brand, nav, toggles) : nav;
  let said, isBrowsing;
  body.addEventListener("click", ({ target }) => (isBrowsing = target.matches(".oh-blocks *")), true);

  /** @param {Py.Scene} scene */
  function show(scene) {
    const drawAll = (/** @type {Py.Button[]} */ list = []) => list.map((button) => drawButton(button, page));
    body.toggleAttribute("data-table", Boolean(scene.table));
    body.toggleAttribute("data-docked", Boolean(scene.dock));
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
    fill(goal, drawText(scene.goal ?? "", scene.prose));
    line.show(scene.line);
    showBlocks(ask, scene.ask, page);
    fill(buttons, drawAll(scene.buttons));
    showBlocks(blocks, scene.blocks, page);
    showBlocks(footer, scene.footer, page);
    showBlocks(dock, scene.dock, page);
    // A screen reader speaks the status each time that it is written.
    if (said !== JSON.stringify(scene.status)) say(scene.status);
    said = JSON.stringify(scene.status);
  }

  /** @param {Py.Status | undefined} verdict */
  function say(verdict) {
    status.dataset.tone = verdict?.tone ?? "plain";
    if (!verdict) return fill(status);
    const headline = el("p.oh-headline", {}, withChips(verdict.headline));
    fill(status, headline, " ", verdict.text && el("p", {}, drawText(verdict.text, verdict.prose)));
  }

  /** On a small screen the verdict may lie below the fold. */
  function revealStatus() {
    status.scrollIntoView({ block: "nearest", behavior: wantsStillness() ? "auto" : "smooth" });
  }

  /** @param {Py.Scene} scene */
  function showInPlace(scene) {
    keepingScroll(body, () => show(scene));
    queueMicrotask(() => line.reveal(isBrowsing)); // once the table is drawn too
  }

  return { nodes: [bar, banner, warning, body], show: showInPlace, revealStatus };
}

/** @typedef {Py.Problem | { kind: "silent" | "lost", text: string }} Problem */

const HEADLINES = { fault: "Something went wrong.", silent: "Python is not answering.", lost: "The connection is lost." };

/** What is said of a long wait. `cancel` is the way out of it, if the host has one. */
export function createWait(cancel) {
  const words = el("span");
  const onmousedown = (event) => event.preventDefault(); // The focus stays where the learner was.
  const strip = el("div", {}, words, cancel && el("button.oh-button", { onclick: cancel, onmousedown, "aria-keyshortcuts": "Escape" }, "Cancel"));
  const node = el("div.oh-wait", { "aria-live": "polite" });

  function show(text) {
    fill(words, text);
    if (!text) strip.remove();
    else if (!strip.parentNode) node.append(strip);
  }

  return { node, show, escape: () => strip.isConnected && cancel?.() };
}

export function createBanner(inNotebook, cancel) {
  const node = el("div.oh-alerts", { role: "alert" });
  const remedy = inNotebook ? "run this cell again" : "reload the page";
  const advice = { silent: ` If nothing happens, ${remedy}.`, lost: ` If this stays, ${remedy}.`, fault: ` If it happens again, ${remedy}.` };

  /** @param {Problem | null | undefined} problem */
  function show(problem) {
    if (!problem) return fill(node);
    const { kind, text } = problem;
    const button = (label, onclick) => el("button.oh-button", { onclick }, label);
    const sentence = advice[kind] && !/[.!?]$/.test(text) ? `${text}.` : text;
    fill(
      node,
      el(
        "div.oh-banner",
        { "data-kind": kind },
        el("p", {}, HEADLINES[kind] && [el("b", {}, HEADLINES[kind]), " "], sentence, advice[kind]),
        kind === "silent" && cancel && button("Cancel", () => (fill(node), cancel())),
        ["silent", "lost"].includes(kind) && !inNotebook && button("Reload", () => location.reload()),
        button("Dismiss", () => fill(node)),
      ),
    );
    // Every table of a lesson loses the connection at once.
    if (kind !== "lost") node.scrollIntoView({ block: "nearest" });
  }

  return { node, show };
}
