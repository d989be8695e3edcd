// Talk to Python's session through a host's transport, and notice when it fails or falls silent.

/** @import { Problem } from "./page.js" */
/**
 * @typedef {object} Setup What a host tells the page once.
 * @property {string} name The tutor's own.
 * @property {boolean} fullPage
 * @property {boolean} inNotebook
 * @property {boolean} [inLesson] Whether this is one table of a lesson in the dashboard.
 * @property {boolean} records Whether the session keeps a learner's record.
 * @property {string[]} addressKeys The only query parameters that may leave the browser.
 * @property {number} replySeconds How long to wait before saying that Python has not answered.
 * @property {string} [hubUser]
 * @property {string} [launch] On Binder, what tells this launch from the others.
 * @property {string} [ownPath] Where this page's path begins so, links for others begin with `sharedPath`.
 * @property {string} [sharedPath]
 *
 * @typedef {object} Listener
 * @property {(message: Py.Reply) => void} onMessage Takes a reply, a `scene` with its `turn`, or both in one.
 *   In a room, news comes unasked, and has no `reply_to`.
 * @property {(connected: boolean) => void} onConnected
 *
 * @typedef {object} Transport All that a host must supply.
 * @property {Setup} setup
 * @property {{ scene: Py.Scene, turn: number }} first
 * @property {(message: Py.Message) => void} post
 * @property {(id: string) => void} [cancel] Calls off a message that was posted. It still gets its reply.
 * @property {(listener: Listener) => () => void} listen Gives back the way to stop listening.
 * @property {(send: Function) => void} [onDrawn] Told when the first scene is on the page, and how to report a click.
 *
 * @typedef {object} Handlers
 * @property {() => string | null} learner
 * @property {(isNews: boolean) => void} onScene Told whether the scene is a room's news.
 * @property {(problem?: Problem | null) => void} onProblem Gets null once all is well.
 * @property {(waiting: boolean) => void} onWaiting
 * @property {(words: string) => void} [onSlow] Told what to say of a long wait, and nothing once it is over.
 * @property {(reply: Py.Reply) => unknown} onReply
 * @property {() => void} [onReturn]
 * @property {() => unknown} [beforeClick] A click waits for whatever it promises.
 */

const PIECE = 2 ** 20; // bytes: well inside Jupyter's 10 MiB for a message
const SLOW_MS = 1000;
const SILENT = /** @type {const} */ ({ kind: "silent", text: "It may still be thinking, or it may have stopped." });
const LOST = /** @type {const} */ ({ kind: "lost", text: "Trying to connect again." });

/** For a channel that limits a message's size: a large value goes ahead as pieces of bytes. @param {Py.Message} message */
export function inPieces(message) {
  const bytes = new TextEncoder().encode(JSON.stringify(message.value));
  if (bytes.length <= PIECE) return { pieces: [], last: message };
  const piece = (_, place) => bytes.slice(place * PIECE, (place + 1) * PIECE).buffer;
  return { pieces: Array.from({ length: Math.ceil(bytes.length / PIECE) }, piece), last: { ...message, value: null } };
}

/** @param {Transport} transport @param {Handlers} handlers */
export function createConnection(transport, { learner, onScene, onProblem, onWaiting, onReply, onSlow = () => {}, onReturn = () => {}, beforeClick = () => null }) {
  const name = Math.random().toString(36).slice(2); // several views may share one session
  const now = { ...transport.first };
  const patience = transport.setup.replySeconds * 1000;
  const waiting = new Map();
  let awaited = []; // the clicks that are neither answered nor given up, oldest first
  let latest = transport.first;
  let sent = 0;
  let watchdog, slowTimer;
  let connected = true;

  /** @param {{ turn: number, done: Function, quiet?: boolean }} click @param {string} action */
  function post(click, action, value) {
    /** @type {Py.Message} */
    const message = { id: `${name}-${++sent}`, turn: click.turn, learner: learner(), action, value };
    waiting.set(message.id, click);
    transport.post(message);
  }

  /** Time the wait afresh. */
  function watch(words = "") {
    for (const timer of [watchdog, slowTimer]) clearTimeout(timer);
    onWaiting(awaited.length > 0);
    onSlow(awaited.length ? words : "");
    if (!awaited.length) return;
    watchdog = setTimeout(giveUp, patience);
    if (!words) slowTimer = setTimeout(() => (connected ? transport.cancel && onSlow("Working…") : giveUp()), SLOW_MS);
  }

  function giveUp() {
    for (const click of awaited.splice(0)) click.done(false);
    watch();
    onProblem(connected ? SILENT : LOST);
  }

  /** Replies come in order, so an earlier click will now get none. @param {Problem | null | undefined} problem */
  function settle(click, problem) {
    for (const earlier of awaited.splice(0, awaited.indexOf(click) + 1)) if (earlier !== click) earlier.done(false);
    watch();
    onProblem(problem);
  }

  /** Call off every click that has had no reply. Only that reply can say whether it was in time. */
  function cancel() {
    for (const [id, click] of waiting) if (!click.quiet) transport.cancel(id);
    watch("Cancelling…");
  }

  /** A scene is shown only once all that its reply brings has been stored. @param {Py.Reply} message */
  async function onMessage(message) {
    if (message.wait) return watch(message.wait);
    if (message.turn > latest.turn) latest = { turn: message.turn, scene: message.scene ?? latest.scene };
    const click = waiting.get(message.reply_to);
    const isNews = message.reply_to === undefined && message.record !== undefined;
    if (!click && !isNews && awaited.length) return; // Jupyter sends the scene ahead of the reply.
    waiting.delete(message.reply_to);
    const storing = (click || isNews) && onReply(message);
    if (storing instanceof Promise) await storing;
    if (latest.turn > now.turn) {
      Object.assign(now, latest);
      onScene(isNews);
    }
    if (!click) return;
    if (!click.quiet) settle(click, message.problem);
    else if (message.problem) onProblem(message.problem);
    click.onAnswer?.();
    click.done(message.turn !== click.turn);
  }

  function onConnected(isNow) {
    if (isNow === connected) return;
    connected = isNow;
    if (!isNow) return giveUp();
    onProblem(null);
    onReturn();
  }

  /** Report a click. Once Python has answered, or taken too long, the promise says if the scene is new. */
  function send(action, value = null, onAnswer = undefined) {
    return new Promise((done) => {
      const click = { done, onAnswer, turn: now.turn };
      if (awaited.push(click) === 1) watch();
      Promise.resolve(beforeClick()).then(() => post(click, action, value)).catch(giveUp); // a dead kernel refuses at once
    });
  }

  /** Talk about the record, unseen. The promise settles with the reply, or when that is overdue. */
  function ask(value) {
    return new Promise((done) => {
      setTimeout(done, patience, null);
      post({ done, quiet: true, turn: now.turn }, "sync", value);
    }).catch(() => null);
  }

  const stopListening = transport.listen({ onMessage, onConnected });

  function close() {
    for (const timer of [watchdog, slowTimer]) clearTimeout(timer);
    stopListening();
  }

  return { now, send, ask, cancel, close };
}
