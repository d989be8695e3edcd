// Connect one session to one page. A host calls `mount` with its transport.
import { createAddress } from "./address.js";
import { saveFile, shareUnder } from "../blocks/files.js";
import { followChips, makeChipStops } from "../blocks/chips.js";
import { el, fill, flagText, printable } from "../dom.js";
import { createFelt } from "../table/felt.js";
import { afterPress, createIdle } from "./idle.js";
import { keepingFocus, listenToKeys } from "./keyboard.js";
import { createConnection } from "./connection.js";
import { createLesson } from "./lesson.js";
import { createLooks } from "./looks.js";
import { createBanner, createPage, createWait } from "./page.js";
import { createLastMove, createRecord } from "../storage/record.js";
import { keepApart } from "../storage/database.js";

/** The keys of an address that name another thing to look at, and not a step in the same one. */
const PLACE_KEYS = ["page", "puzzle", "mode", "task", "step", "lesson", "table", "draft"];

/**
 * Draw the session inside `host`, and give back the way to stop.
 * @param {HTMLElement} host
 * @param {import("./connection.js").Transport} transport
 */
export function mount(host, transport) {
  const { name, fullPage, inNotebook, inLesson, records, addressKeys, ...hub } = transport.setup;
  shareUnder(hub.ownPath, hub.sharedPath);
  keepApart(hub.hubUser);
  const root = el("div.oh-root", {
    tabindex: -1,
    "data-full-page": fullPage,
    "data-lm-suppress-shortcuts": "true",
  });
  const cancel = transport.cancel && (() => link.cancel());
  const [banner, wait] = [createBanner(inNotebook, cancel), createWait(cancel)];
  const link = createConnection(transport, {
    learner: () => record.learner(),
    onScene(isNews) {
      if (!root.dataset.outcome) return;
      if (idle.isStepping() && !isWaiting()) afterPress(() => draw(true));
      else draw(isNews);
    },
    beforeClick: () => records && record.tell(),
    onReturn: () => records && record.sync(), // A reply may have been lost, with something to store.
    // While the page starts, a later success must not wipe out an earlier problem unread.
    onProblem: (problem) => (problem || root.dataset.outcome) && banner.show(problem),
    onReply(reply) {
      if (reply.download) saveFile(reply.download);
      idle.hear(reply);
      return record.hear(reply);
    },
    onSlow(words) {
      if (words && root.dataset.outcome) banner.show(null); // It spoke of an earlier click.
      if (wait.node.contains(document.activeElement)) redraw(() => wait.show(words));
      else wait.show(words);
    },
    onWaiting: (waiting) => root.toggleAttribute("data-waiting", waiting),
  });
  const { now } = link;
  const record = createRecord({ ask: link.ask });
  const isWaiting = () => !root.dataset.outcome || root.hasAttribute("data-waiting");
  const idle = createIdle({ step: () => link.ask("idle"), isWaiting });
  const lastMove = fullPage && records ? createLastMove(now, record, link.send) : null;
  const { send } = lastMove ?? link;
  const lesson = createLesson({ mount, setup: transport.setup, send });
  const looks = createLooks([root, lesson.node], fullPage, inLesson);
  const felt = createFelt({ send, redraw });
  const parts = { felt: felt.node, banner: banner.node, warning: record.node, toggles: looks.node, learner: record.badge };
  const page = createPage({ name, fullPage, send, ...parts });
  const address = createAddress(fullPage ? addressKeys : [], (parameters) => send("app/open", parameters));
  let drawing = false;
  let closed = false;
  let section;

  function redraw(change) {
    if (drawing) return change();
    drawing = true;
    try {
      keepingFocus(root, change);
      makeChipStops(root);
    } catch (error) {
      console.error(error);
      banner.show({ kind: "fault", text: `The page could not be drawn: ${error.message}` });
    } finally {
      drawing = false;
    }
  }

  /** A round's result waits until its last card has landed. */
  function draw(isNews = false) {
    const { scene, turn } = now;
    if (felt.willFinish(scene)) felt.finish(scene, isNews, () => tell(scene));
    else tell(scene, () => felt.show(scene, isNews));
    root.dataset.turn = `${turn}`;
  }

  /** @param {Py.Scene} scene */
  function tell(scene, moveCards = () => {}) {
    const /** @type {string} */ outcome = scene.outcome ?? "playing";
    const first = !root.dataset.outcome;
    const turned = !first && outcome !== root.dataset.outcome;
    redraw(() => {
      page.show(scene);
      moveCards();
    });
    root.toggleAttribute("data-lesson", Boolean(scene.cells));
    // It stands after the root, and not in it, so that its tables are styled as a notebook's are.
    if (scene.cells && root.nextSibling !== lesson.node) root.after(lesson.node);
    lesson.show(scene.cells, scene.address?.lesson);
    if (!scene.cells) lesson.node.remove();
    root.dataset.outcome = outcome;
    if (scene.answered !== undefined) root.dataset.answered = flagText(scene.answered); // Our JupyterLab extension reads it.
    // Another page, another puzzle or a fresh start is read from its top.
    const last = section;
    section = JSON.stringify([PLACE_KEYS.map((key) => scene.address?.[key]), Boolean(scene.table)]);
    const fresh = turned && outcome === "playing" && root.contains(document.activeElement);
    if ((fullPage && !first && section !== last) || (fresh && root.getBoundingClientRect().top < 0)) root.scrollIntoView();
    else if (turned && outcome !== "playing") page.revealStatus();
    address.write(scene.address);
    if (fullPage) document.title = scene.title ? printable(`${scene.title} · ${name}`) : name;
  }

  async function start() {
    // What a page opens on depends on the record. A lesson's table need not wait for a busy kernel.
    const recording = records && record.start();
    if (fullPage || now.scene.address) await recording;
    await address.start(now.scene.address ?? {}, () => {
      if (closed) return;
      fill(root, page.nodes, wait.node);
      draw();
      transport.onDrawn?.(send);
      if (fullPage) root.focus({ preventScroll: true });
    });
    if (closed) address.close();
    else lastMove?.resume();
    if (recording) recording.then(record.tidy);
  }

  host.append(fill(root, wait.node)); // The page that an address asks for may be slow too.
  followChips(root);
  listenToKeys(root, felt.skip);
  for (const part of [root, lesson.node]) part.addEventListener("keydown", ({ key }) => key === "Escape" && wait.escape(), true);
  root.addEventListener("oh-give-up", () => send("give-up"));
  if (records) root.addEventListener("focusin", record.claim);
  start();

  return () => {
    closed = true;
    for (const part of [link, lesson, looks, felt, address, record, idle]) part.close();
  };
}
