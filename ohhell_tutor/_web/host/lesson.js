// A lesson under the top bar: its prose, and between that a table of its own for each activity.

import { drawButton } from "../blocks/buttons.js";
import { drawProse } from "../blocks/prose.js";
import { el, fill } from "../dom.js";
import { recall, remember } from "../storage/database.js";

const UNTIMED_SECONDS = 86_400; // It is the whole page that notices when Python is silent.

/** Keep the reader's place in `node`, as a cell and its height on the screen, for a reload or Back. */
function createBookmark(node) {
  let [key, isReturning, place, settled] = ["", true, null, null];
  const topOf = (cell) => Math.round(cell.getBoundingClientRect().top);

  // Tables take their size after they are drawn, so go back to the place until the reader moves.
  const watcher = new ResizeObserver(() => {
    const cell = node.children[place?.cell];
    if (!(cell instanceof HTMLElement)) return;
    cell.style.scrollMarginTop = `${place.top}px`;
    cell.scrollIntoView();
    settled = { height: node.offsetHeight, top: topOf(node) };
  });

  function onScroll() {
    if (!key || isReturning || (place && (settled?.height !== node.offsetHeight || settled.top === topOf(node)))) return;
    place = null;
    const tops = [...node.children].map(topOf);
    const gaps = tops.map((top) => Math.abs(top - innerHeight / 3));
    const cell = gaps.indexOf(Math.min(...gaps));
    remember("sessionStorage", key, JSON.stringify({ cell, top: tops[cell] }));
  }

  /** Called at every drawing, with the lesson's name if there is one. */
  function open(name) {
    const next = name && `ohhell-tutor.place.${name}`;
    if (next !== key) {
      if (next && !isReturning) remember("sessionStorage", next, "null");
      [key, place, settled] = [next, next && JSON.parse(recall("sessionStorage", next)), null];
      watcher.disconnect();
      if (place) watcher.observe(node);
    }
    isReturning = false;
  }

  const listening = new AbortController();
  const { signal } = listening;
  addEventListener("scroll", onScroll, { capture: true, passive: true, signal });
  addEventListener("popstate", () => (isReturning = true), { signal });
  for (const type of ["pointerdown", "keydown"]) node.addEventListener(type, () => (place = null));
  return { open, close: () => listening.abort() };
}

/** `mount` draws one activity, as it would a widget. `send` reports a click to the whole page.
 * @param {{ mount: typeof import("./main.js").mount, setup: any, send: import("../blocks/blocks.js").Send }} page */
export function createLesson({ mount, setup, send }) {
  const node = el("div.oh-root.oh-lesson");
  const bookmark = createBookmark(node);
  let /** @type {ReturnType<typeof hold | typeof write>[]} */ cells = [];
  let lesson;
  let queue = Promise.resolve();

  function follow(event, /** @type {Py.Element} */ { address, url }) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (address) return send("app/go", address);
    const isNamed = (place) => `#${place.dataset.anchor ?? place.textContent.replaceAll(" ", "-")}` === decodeURI(url);
    [...node.querySelectorAll(".oh-prose :is(h1, h2, h3, h4, h5, h6, [data-anchor])")].find(isNamed)?.scrollIntoView();
  }

  /** An activity has its own count of turns, so a click on one is not lost while another is busy.
   * @param {Py.LessonCell} first */
  function hold(first) {
    const host = el("div.oh-cell");
    const /** @type {string} */ prefix = first.prefix;
    let [seen, turn] = [stillness(first.scene), 0];
    let /** @type {((reply: Py.Reply) => void) | null} */ hear;

    async function pass(/** @type {Py.Message} */ { id, turn: then, action, value }) {
      if (then === turn) await send(action.startsWith("app/") ? action : prefix + action, value);
      hear?.({ reply_to: id, turn, problem: null });
    }

    const close = mount(host, {
      setup: { ...setup, fullPage: false, inLesson: setup.fullPage, records: false, addressKeys: [], replySeconds: UNTIMED_SECONDS },
      first: { scene: first.scene, turn },
      post: (message) => void (queue = queue.then(() => pass(message))),
      listen({ onMessage }) {
        hear = onMessage;
        return () => (hear = null);
      },
    });

    function update(/** @type {Py.LessonCell} */ { scene }) {
      if (seen === stillness(scene)) return;
      seen = stillness(scene);
      hear({ scene, turn: ++turn });
    }

    return { host, close, update, prefix };
  }

  /** @param {Py.LessonCell} first */
  function write(first) {
    const host = el(first.prose ? "div.oh-prose" : "div.oh-gap");
    let seen;
    function update(/** @type {Py.LessonCell} */ { prose, button }) {
      if (seen === JSON.stringify([prose, button])) return;
      seen = JSON.stringify([prose, button]);
      const parts = prose ? drawProse(prose, follow) : "Laying out the cards…";
      const hadFocus = host.contains(document.activeElement);
      fill(host, button ? el("div.oh-held", {}, el("span", {}, parts), drawButton(button, { send })) : parts);
      if (hadFocus) Object.assign(host, { tabIndex: -1 }).focus({ preventScroll: true });
    }
    update(first);
    return { host, close() {}, update, prefix: undefined };
  }

  /** Show these cells, or none. `name` says which lesson they are. @param {Py.LessonCell[]} list */
  function show(list = [], name = "") {
    const make = (/** @type {Py.LessonCell} */ cell) => (cell.scene ? hold(cell) : write(cell));
    if (name !== lesson || list.length !== cells.length) {
      for (const cell of cells) cell.close();
      cells = list.map(make);
      fill(node, cells.map((cell) => cell.host));
    }
    lesson = name;
    list.forEach((cell, place) => {
      const old = cells[place];
      if (old.prefix === cell.prefix) return old.update(cell);
      // A table that was held back has come out, or the reverse.
      old.close();
      old.host.replaceWith((cells[place] = make(cell)).host);
    });
    bookmark.open(list.length ? name : "");
  }

  function close() {
    show();
    bookmark.close();
  }

  return { node, show, close };
}

/** @param {Py.Scene} scene */
const stillness = (scene) => JSON.stringify(/** @satisfies {Py.Scene} */ ({ ...scene, lead_up: [] }));
