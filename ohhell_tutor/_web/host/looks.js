// Light or dark, and two or four colours. The choices are remembered, and shared by every table.

import { el } from "../dom.js";
import { recall, remember } from "../storage/database.js";
import { suitIcon } from "../table/faces.js";

const CHANGED = "ohhell-tutor-looks";
const chosen = (name) => recall("localStorage", `ohhell-tutor.${name}`);

function choose(name, value) {
  remember("localStorage", `ohhell-tutor.${name}`, value);
  dispatchEvent(new Event(CHANGED));
}

/** A full page chooses its own theme, for its lessons too. In a cell, the table matches the page around it. */
export function createLooks(roots, fullPage, inLesson) {
  const [root] = roots;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = (label, onclick, ...icon) =>
    el("button.oh-toggle", { "aria-label": label, title: label, onclick }, icon);
  const deck = toggle(
    "Four-colour deck",
    () => choose("deck", root.dataset.deck === "four" ? "two" : "four"),
    el("span.oh-suits", {}, [..."SHDC"].map((suit) => el("span", { "data-suit": suit }, suitIcon(suit)))),
  );
  const theme = toggle(
    "Dark theme",
    () => choose("theme", root.dataset.theme === "dark" ? "light" : "dark"),
    el("span.oh-moon"),
  );

  function apply() {
    const host = { true: "light", false: "dark" }[document.body.dataset.jpThemeLight];
    const dark = ((fullPage || inLesson ? chosen("theme") : host) ?? (system.matches && "dark")) === "dark";
    const four = chosen("deck") === "four";
    for (const each of roots) Object.assign(each.dataset, { theme: dark ? "dark" : "light", deck: four ? "four" : "two" });
    theme.setAttribute("aria-pressed", dark);
    deck.setAttribute("aria-pressed", four);
  }

  const listening = new AbortController();
  const { signal } = listening;
  const watcher = new MutationObserver(apply);
  watcher.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  system.addEventListener("change", apply, { signal });
  for (const event of [CHANGED, "storage"]) addEventListener(event, apply, { signal });
  apply();

  function close() {
    listening.abort();
    watcher.disconnect();
  }

  return { node: el("div.oh-toggles", {}, deck, fullPage && theme), close };
}
