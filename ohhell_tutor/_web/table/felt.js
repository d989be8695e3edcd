// Keep the table on the page: fit it to its room, and play through the moments that lead to it.

import { el, fill } from "../dom.js";
import { layOut } from "./geometry.js";
import { aimArrows } from "./marks.js";
import { FLIGHT_MS, glide, survey, wantsStillness } from "./motion.js";
import { drawTable } from "./table.js";
import { afterTap } from "./tapped.js";

const BEAT_MS = 430; // between one card or bid and the next
const READING_MS = 1000; // a finished trick stays this long, and longer for each card in it
const READING_PER_CARD_MS = 100;
const RULES_HEIGHT = 34; // the line that names the rules in force
const MOST_BEHIND = 8;
const REMARK_MS = 3500;
const DOUBLE_CLICK_MS = 500;

/** @typedef {Py.TableScene} Table */

/** `redraw(change)` must call `change`, and may do its own work around it. */
export function createFelt({ send, redraw }) {
  const room = el("div.oh-room");
  const gauge = el("div.oh-gauge"); // as high as the style sheet would like the table to be
  const note = el("p.oh-remark", { "aria-live": "polite" });
  const node = el("section.oh-felt", { "aria-label": "Card table", tabindex: -1 }, room, gauge, note);
  let /** @type {Table | null} */ shown = null;
  let /** @type {Table[]} */ coming = [];
  let /** @type {import("./tapped.js").Tap | null} */ tap = null; // shown ahead of Python's answer
  let /** @type {Table | null} */ painted = null;
  let deal = { key: "", held: 0, heldFaceUp: 0 };
  let size = "";
  let drawnAt = 0;
  let onLanded = null;
  let timer, remarkTimer, nextFrame;

  const page = {
    send: choose,
    justDrawn: () => performance.now() - drawnAt < DOUBLE_CLICK_MS,
    remark(text) {
      fill(note, text);
      clearTimeout(remarkTimer);
      remarkTimer = setTimeout(() => fill(note), REMARK_MS);
    },
  };

  const measure = () => ({ width: room.clientWidth, height: gauge.offsetHeight });

  function paint() {
    const space = measure();
    size = JSON.stringify(space);
    const { seats, bids, in_force: inForce } = coming.at(-1) ?? shown;
    const playsAll = seats.every((seat) => seat.controlled);
    const width = space.width || 640; // not yet on the page
    const layout = layOut({ players: seats.length, width, height: space.height - (inForce ? RULES_HEIGHT : 0) }, { ...deal, bids, playsAll });
    fill(room, drawTable(painted, layout, page));
  }

  function followCards() {
    cancelAnimationFrame(nextFrame);
    if (aimArrows(node)) nextFrame = requestAnimationFrame(followCards);
  }

  /** Draw the moment on show, and fly the cards there from the last one drawn. */
  function move() {
    const [last, tapped] = [painted, afterTap(shown, tap)];
    const before = last && survey(node);
    if (!tapped) tap = null;
    painted = tapped ?? shown;
    drawnAt = performance.now();
    fill(note);
    redraw(paint);
    if (before && room.clientWidth) glide(node, before, takerOf(last, painted));
    followCards();
  }

  /** Show a choice at once. If the answer brings no table that follows it, it goes back. */
  function choose(action, value) {
    const answer = send(action, value);
    if (tap) return answer;
    skip();
    const own = (tap = { action, value });
    move();
    return answer.finally(() => {
      if (tap !== own) return;
      tap = null;
      move();
    });
  }

  function advance() {
    clearTimeout(timer);
    // The others need not wait again for a choice that has been in sight.
    const seenMs = tap ? Math.min(performance.now() - drawnAt, BEAT_MS) : 0;
    shown = coming.shift();
    node.toggleAttribute("data-moving", coming.length > 0 || Boolean(onLanded));
    move();
    if (coming.length) timer = setTimeout(advance, pauseAfter(shown) - seenMs);
    else if (onLanded) timer = setTimeout(land, FLIGHT_MS);
  }

  function land() {
    const tell = onLanded;
    onLanded = null;
    node.removeAttribute("data-moving");
    tell?.();
  }

  function skip() {
    if (!coming.length && !onLanded) return false;
    coming = coming.slice(-1);
    if (coming.length) advance();
    land();
    return true;
  }

  /** Whether cards have still to move on this felt, to end the round that this table shows. @param {Py.Scene} scene */
  function willFinish({ table, lead_up: leadUp = [] }) {
    if (!shown || table?.to_move !== null) return false;
    return leadUp.length > 0 || (dealOf(table) === deal.key && (Boolean(onLanded) || momentOf(table) !== momentOf(shown)));
  }

  /** As `show`, and call `tell` once the last card has landed, unless another table comes first. @param {Py.Scene} scene */
  function finish(scene, isNews, tell) {
    show(scene, isNews, tell);
    // The button that was pressed is still there, and would keep the keys that skip.
    if (!isNews && node.parentElement.contains(document.activeElement)) node.focus({ preventScroll: true });
    if (wantsStillness()) skip();
  }

  function refit() {
    if (shown && room.clientWidth && JSON.stringify(measure()) !== size) redraw(paint);
    followCards();
  }

  /** Another player's move waits its turn behind any cards that are still moving. @param {Py.Scene} scene */
  function show({ table, lead_up: leadUp = [] }, isNews, tell = null) {
    const key = table && dealOf(table);
    onLanded = tell;
    if (isNews && key === deal.key && coming.length > 0 && coming.length < MOST_BEHIND) {
      if (momentOf(leadUp[0] ?? table) === momentOf(coming.at(-1))) coming.pop();
      return void coming.push(...leadUp, table);
    }
    clearTimeout(timer);
    node.hidden = !table;
    if (!table) {
      [shown, painted, tap, coming] = [null, null, null, []];
      return fill(room);
    }
    coming = [...leadUp, table];
    // A moment that the learner is already looking at needs no second showing.
    if (leadUp.length && shown && momentOf(leadUp[0]) === momentOf(shown)) coming.shift();
    // Cards keep their size through a deal, however few are left.
    if (key !== deal.key) [deal, shown, painted, tap] = [{ key, held: 0, heldFaceUp: 0 }, null, null, null];
    for (const [seat, { hand }] of coming.flatMap((frame) => [...frame.seats.entries()])) {
      deal.held = Math.max(deal.held, hand.length);
      const readable = seat !== table.bottom && hand.some((card) => card.code);
      if (readable) deal.heldFaceUp = Math.max(deal.heldFaceUp, hand.length);
    }
    advance();
  }

  // A redraw may bring a scroll bar and so a new width, which an observer may not do to itself.
  const watcher = new ResizeObserver(() => requestAnimationFrame(refit));
  for (const part of [room, gauge]) watcher.observe(part);
  node.addEventListener("transitionrun", followCards);
  node.addEventListener("click", (event) => {
    if (event.detail === 1 || !page.justDrawn()) skip();
  });

  function close() {
    watcher.disconnect();
    clearTimeout(timer);
    clearTimeout(remarkTimer);
  }

  return { node, show, willFinish, finish, skip, close };
}

/** @param {Table} table */
const dealOf = ({ seats, cards, turned }) => JSON.stringify([seats.map((seat) => seat.name), cards, turned]);

/** @param {Table} table */
const momentOf = ({ seats, trick }) =>
  JSON.stringify([seats.map((seat) => [seat.bid, seat.won]), trick.map((play) => play.code)]);

/** @param {Table} table */
const pauseAfter = (table) =>
  table.winner === null ? BEAT_MS : READING_MS + READING_PER_CARD_MS * table.trick.length;

/** Who collects the trick that was on the table. Nobody does when play is taken back.
 * @param {Table} last @param {Table} next */
function takerOf(last, next) {
  const { winner, trick, seats } = last;
  if (winner === null || next.seats[winner].won < seats[winner].won) return null;
  return next.trick.some((play) => play.code === trick[0].code) ? null : winner;
}
