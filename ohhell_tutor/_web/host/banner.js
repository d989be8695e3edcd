// Tell the learner that something has gone wrong.

import { el, fill } from "../dom.js";

/** @typedef {Py.Problem | { kind: "silent" | "lost", text: string }} Problem */

const HEADLINES = { fault: "Something went wrong.", silent: "Python is not answering.", lost: "The connection is lost." };

export function createBanner(inNotebook) {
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
        ["silent", "lost"].includes(kind) && !inNotebook && button("Reload", () => location.reload()),
        button("Dismiss", () => fill(node)),
      ),
    );
    // Every table of a lesson loses the connection at once.
    if (kind !== "lost") node.scrollIntoView({ block: "nearest" });
  }

  return { node, show };
}
