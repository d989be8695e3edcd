// A lesson under the top bar: its prose, and between that a table of its own for each activity.

import { withChips } from "../blocks/chips.js";
import { el, fill } from "../dom.js";

const TAGS = /^(a|blockquote|br|code|em|h[1-6]|hr|img|li|ol|p|pre|s|strong|t(able|body|d|h|head|r)|ul)$/;
const SCROLLING = ["pre", "table"]; // On a phone these go sideways, which the keyboard must do too.

/** `mount` draws one activity, as it would a widget. `send` reports a click to the whole page. */
export function createLesson({ mount, setup, send }) {
  const node = el("div.oh-root.oh-lesson");
  let cells = [];
  let lesson;
  let queue = Promise.resolve();

  function follow(event, { address, url }) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || !(address || url.startsWith("#"))) return;
    event.preventDefault();
    if (address) return send("app/go", address);
    const isNamed = (heading) => `#${heading.textContent.replaceAll(" ", "-")}` === decodeURI(url);
    [...node.querySelectorAll(".oh-prose :is(h2, h3)")].find(isNamed)?.scrollIntoView();
  }

  function drawProse(part, isCode = false) {
    if (typeof part === "string") return isCode ? part : withChips(part);
    const { tag, children, address, url } = part;
    if (!TAGS.test(tag)) throw new Error(`There is no "${tag}" in a lesson.`);
    if (tag === "img") return el("img", { src: url, alt: children[0] });
    const link = tag === "a" && { href: url ?? `?${new URLSearchParams(address)}`, onclick: (event) => follow(event, part) };
    const inner = children.map((child) => drawProse(child, tag === "pre" || tag === "code"));
    return el(tag, { ...link, tabindex: SCROLLING.includes(tag) && 0 }, inner);
  }

  /** An activity has its own count of turns, so a click on one is not lost while another is busy. */
  function hold(first) {
    const host = el("div.oh-cell");
    const { prefix } = first;
    const stillness = (scene) => JSON.stringify({ ...scene, lead_up: null });
    const pieces = [];
    let [seen, turn, hear] = [stillness(first.scene), 0, null];

    async function pass({ id, turn: then, action, value }, bytes) {
      const whole = bytes.length ? JSON.parse(await new Blob(bytes).text()) : value;
      if (then === turn) await send(action.startsWith("app/") ? action : prefix + action, whole);
      hear?.({ reply_to: id, turn, problem: null });
    }

    const close = mount(host, {
      setup: { ...setup, fullPage: false, inLesson: setup.fullPage, records: false, addressKeys: [] },
      first: { scene: first.scene, turn },
      post(message, piece) {
        if (piece) return pieces.push(piece);
        const bytes = pieces.splice(0);
        queue = queue.then(() => pass(message, bytes));
      },
      listen({ onMessage }) {
        hear = onMessage;
        return () => (hear = null);
      },
    });

    function update({ scene }) {
      if (seen === stillness(scene)) return;
      seen = stillness(scene);
      hear({ scene, turn: ++turn });
    }

    return { host, close, update };
  }

  function write(first) {
    const host = el(first.prose ? "div.oh-prose" : "div.oh-gap");
    let seen;
    function update({ prose }) {
      if (seen === JSON.stringify(prose ?? null)) return;
      seen = JSON.stringify(prose ?? null);
      fill(host, prose?.map((part) => drawProse(part)) ?? "Laying out the cards…");
    }
    update(first);
    return { host, close() {}, update };
  }

  /** Show these cells, or none. `name` says which lesson they are. */
  function show(list = [], name = "") {
    if (name !== lesson || list.length !== cells.length) {
      for (const cell of cells) cell.close();
      cells = list.map((cell) => (cell.scene ? hold(cell) : write(cell)));
      fill(node, cells.map((cell) => cell.host));
    }
    lesson = name;
    list.forEach((cell, place) => cells[place].update(cell));
  }

  return { node, show, close: () => show() };
}
