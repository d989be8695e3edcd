// A room's entry point: a transport over a WebSocket, which comes back by itself when it drops.

import { el, fill } from "../dom.js";
import { afterPress } from "../host/idle.js";
import { inPieces } from "../host/connection.js";
import { mount } from "../host/main.js";

const SETUP = { fullPage: true, inNotebook: false, records: true, replySeconds: 30 };
const [LEAVING, ABANDONED, MALFORMED, IDLE, GONE, FULL] = [1000, 4000, 4400, 4408, 4410, 4503];
const SILENT_MS = 12_000; // The server speaks every five seconds.
const RETRY_MS = 1500;

const main = document.querySelector("main");
const unanswered = new Map();
let /** @type {import("../host/connection.js").Listener} */ listener;
let socket, tab, unmount, watchdog;
let heard = 0;

function notice(heading, text, label) {
  unmount?.();
  unmount = null;
  const button = el("button", { onclick: () => location.reload() }, label);
  if (main.querySelector("#notice h1")?.textContent === heading) return;
  fill(main, el("div", { id: "notice" }, el("h1", {}, heading), el("p", {}, text), button));
}

/** @param {Py.Message} message */
function post(message) {
  const { pieces, last } = inPieces(message);
  const frames = [...pieces, JSON.stringify(last)];
  unanswered.set(message.id, frames);
  if (socket?.readyState === WebSocket.OPEN && socket.isGreeted) for (const frame of frames) socket.send(frame);
}

/** While the line is down it goes ahead of its message, which is sent again on return. */
function cancel(id) {
  const frame = JSON.stringify({ id, cancel: true });
  unanswered.get(id)?.unshift(frame);
  if (socket?.readyState === WebSocket.OPEN && socket.isGreeted) socket.send(frame);
}

/** @param {Py.Reply & { tab?: string }} greeting */
function greeted(greeting) {
  socket.isGreeted = true;
  if (tab) {
    for (const frame of [...unanswered.values()].flat()) socket.send(frame);
    listener.onConnected(true);
    return listener.onMessage(greeting);
  }
  tab = greeting.tab;
  fill(main);
  unmount = mount(main, {
    setup: { ...SETUP, ...JSON.parse(document.body.dataset.setup) },
    first: { scene: greeting.scene, turn: greeting.turn },
    post,
    cancel,
    listen: (given) => ((listener = given), () => {}),
  });
}

function onMessage({ data }) {
  expectMore();
  /** @type {Py.Reply & { tab?: string }} */
  const message = JSON.parse(data);
  if (message.tab) return greeted(message);
  unanswered.delete(message.reply_to);
  if (message.turn !== undefined) afterPress(() => listener.onMessage(message));
}

function expectMore() {
  heard = Date.now();
  clearTimeout(watchdog);
  watchdog = setTimeout(() => onClose({ code: ABANDONED }), SILENT_MS);
}

async function onClose({ code }) {
  clearTimeout(watchdog);
  Object.assign(socket, { onmessage: null, onclose: null }).close(ABANDONED);
  socket = null;
  if (code === GONE) return location.reload();
  if (code === IDLE || code === MALFORMED) {
    return notice("This page was put away", "Your progress and any seat of yours are kept.", "Carry on");
  }
  if (code === FULL) {
    const advice = "If you have the tutor open in another tab, close that one. This page lets you in as soon as a place is free.";
    notice("The room is full", advice, "Try now");
  } else {
    listener?.onConnected(false);
    // After a restart the pass is void, which a socket cannot report. The door asks for the new code.
    const answer = await fetch("/", { method: "HEAD", signal: AbortSignal.timeout?.(SILENT_MS) }).catch(() => null);
    if (answer?.status === 403) return location.reload();
  }
  setTimeout(connect, RETRY_MS * (0.5 + Math.random()));
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket${tab ? `?tab=${tab}` : ""}`);
  Object.assign(socket, { onmessage: onMessage, onclose: onClose });
  expectMore();
}

// Timers stand still under a closed lid, so look at the clock on waking.
document.addEventListener("visibilitychange", () => socket && Date.now() - heard > SILENT_MS && onClose({ code: ABANDONED }));
addEventListener("pagehide", () => socket && Object.assign(socket, { onclose: null }).close(LEAVING));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
connect();
