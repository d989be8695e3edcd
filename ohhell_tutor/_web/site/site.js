// The static site's entry point: show what can be shown at once, then hand the page to Python.

import { createTickets } from "./cancelling.js";
import { el, fill } from "../dom.js";
import { store } from "./downloads.js";
import { mount } from "../host/main.js";
import { blockPage, showBlocks } from "../blocks/blocks.js";
import { recall, remember } from "../storage/database.js";

const OFFERED = "ohhell-tutor.offered";
const WHY = "This app cannot see what you did in the browser. There, press your name (or Guest), then Download my progress, and open that file here.";
const NO_LINK = "That is not a link into the tutor. Copy all of it, with the part after the question mark.";

/** Added to an Apple home screen, the site has storage of its own and no address bar, and links go on opening in the browser.
 * This is a way in for a progress file or a link. It stands open at the first start, and then folded on Home. */
function offerWaysIn(host, addressKeys, send) {
  const node = el("div.oh-blocks.oh-ways-in");
  const page = blockPage(act);

  async function act(action, value) {
    if (action === "upload") return closeAfter(send("app/go", { page: "profile" }).then(() => send(action, value)));
    if (action === "close") return closeAfter(true);
    const query = new URLSearchParams(value.link.match(/\?([^\s#]*)/)?.[1]);
    const known = [...query].filter(([key]) => addressKeys.includes(key));
    show(true, known.length ? "" : NO_LINK);
    return known.length > 0 && closeAfter(send("app/go", Object.fromEntries(known)));
  }

  async function closeAfter(work) {
    const isDone = await work;
    if (isDone) node.querySelector("details").open = false;
    return isDone;
  }

  function show(open, error = "") {
    /** @type {Py.FieldScene[]} */
    const fields = [{ name: "link", label: "A link that you were sent", type: "text", value: "", error }];
    const buttons = [{ label: "Open the link", action: "link", primary: true }, { label: "Not now", action: "close" }];
    /** @type {Py.Block[]} */
    const blocks = [
      { kind: "paragraph", text: WHY },
      { kind: "upload", label: "Open my progress file", action: "upload", accept: "", limit: Infinity },
      { kind: "form", label: "Open a link", fields, buttons },
    ];
    showBlocks(node, [{ kind: "fold", label: "Bring in your progress, or a link", open, blocks }], page);
  }

  show(!recall("localStorage", OFFERED));
  remember("localStorage", OFFERED, "yes");
  host.querySelector(".oh-bar").after(node);
}

const SETUP = { fullPage: true, inNotebook: false, replySeconds: 30 };
const SETTLED_MS = 1000; // The copy for offline use waits until the learner has their page.
const READING_MS = 4000;
const SAFE = "Your progress is safe in this browser.";

/** The strip that says what is being waited for, or what has gone wrong. */
function createNotice(node) {
  function say(text, share) {
    if (!node.hasAttribute("role")) fill(node, text && [el("span", {}, text), el("progress", { value: share, "aria-label": text })]);
  }
  function fail(text) {
    node.setAttribute("role", "alert");
    fill(node, el("span", {}, text), el("button", { onclick: () => location.reload() }, "Try again"));
  }
  return { say, fail };
}

function explained({ name, message }, isRunning) {
  if (name === "DownloadError") return `Part of the tutor could not be downloaded (${message}). Check your connection. ${SAFE}`;
  if (!isRunning && ["CompileError", "SyntaxError", "ReferenceError"].includes(name)) return document.body.dataset.tooOld;
  return `The tutor has stopped, perhaps for want of memory. ${SAFE} (${message.trim().split("\n").pop().slice(0, 200)})`;
}

/** Pages made when the site was built. A click on one only moves the address, for Python to open. */
function createPreview(host, build) {
  const scenes = fetch(`previews.json?${build}`).then((response) => response.json()).catch(() => ({}));
  let [close, isOver, late] = [() => {}, false, ""];

  async function show() {
    const query = new URLSearchParams(location.search);
    const lesson = query.get("lesson")?.replace(/^\d$/, "0$&");
    const scene = (await scenes)[lesson ? `lesson/${lesson}` : (query.get("page") ?? `${query}`)];
    if (isOver) return;
    close();
    fill(host);
    if (!scene) return;
    let /** @type {(reply: Py.Reply) => void} */ hear;
    close = mount(host, {
      setup: { ...SETUP, name: document.body.dataset.name, records: false, addressKeys: [] },
      first: { scene, turn: 0 },
      post({ id, action, value }) {
        hear({ reply_to: id, turn: 0, problem: null });
        if (action !== "app/go") return;
        const asked = `?${new URLSearchParams(Object(value))}`;
        if (isOver) return void (late = asked);
        history.pushState(null, "", asked);
        show().then(() => scrollTo(0, 0));
      },
      listen: ({ onMessage }) => ((hear = onMessage), () => {}),
    });
  }

  addEventListener("popstate", show);
  show();
  return {
    hold: () => (isOver = true),
    close() {
      close();
      host.remove();
      // Python was already opening one page when another was asked for.
      if (late) setTimeout(() => (history.pushState(null, "", late), dispatchEvent(new Event("popstate"))));
    },
  };
}

/** Store every file, and only then let this build's service worker take over. */
async function storeForOffline(config) {
  for (const url of Object.keys(config.sizes)) await store(config, url);
  const { installing, waiting, active } = await navigator.serviceWorker.register(`offline.js?${config.build}`);
  const server = installing ?? waiting ?? active;
  while (server.state !== "activated") {
    if (server.state === "redundant") throw new Error("the site has changed, so reload this page");
    await new Promise((done) => (server.onstatechange = done));
  }
}

/** Make the offline copy, and say at the foot of the page how it stands. News stays in sight. */
async function keepForOffline(config) {
  const node = document.getElementById("offline");
  const say = (text, ...buttons) => fill(node, el("span", {}, text), buttons);
  const showNews = (isNews) => node.toggleAttribute("data-news", isNews);
  if (!navigator.serviceWorker) return say(`There is no offline copy: ${isSecureContext ? "this browser keeps none" : "that needs https"}.`);
  const isFirst = !navigator.serviceWorker.controller;
  say("Storing a copy for use offline…");
  try {
    await storeForOffline(config);
    say("The offline copy is complete: the tutor now opens here without the internet.");
    showNews(isFirst);
    setTimeout(showNews, READING_MS, false);
  } catch ({ name, message }) {
    say(
      `The offline copy could not be stored (${name === "QuotaExceededError" ? "the browser's storage is full" : message}).`,
      el("button", { onclick: () => keepForOffline(config) }, "Store it again"),
      el("button", { onclick: () => showNews(false) }, "Not now"),
    );
    showNews(true);
  }
}

function start() {
  const config = JSON.parse(document.body.dataset.config);
  const notice = createNotice(document.getElementById("notice"));
  const host = document.getElementById("tutor");
  const worker = new Worker(`worker.js?${config.build}`, { type: "module" });
  // An iPad calls itself a Mac, and only the page can ask about touch.
  worker.postMessage({ config: { ...config, isAppleTouch: navigator.userAgent.includes("Mac OS") && navigator.maxTouchPoints > 0 } });
  const preview = createPreview(document.getElementById("preview"), config.build);
  const tickets = createTickets();
  let /** @type {(reply: Py.Reply) => void} */ hear;

  function begin({ setup, first }) {
    preview.hold();
    mount(host, {
      setup: { ...SETUP, ...setup, records: true },
      first,
      post: (message) => worker.postMessage({ message, ticket: tickets.issue(message.id) }),
      cancel: tickets.revoke,
      listen: ({ onMessage }) => ((hear = onMessage), () => {}),
      onDrawn(send) {
        const place = scrollY; // The reader may be well into a lesson.
        preview.close();
        scrollTo(0, place);
        notice.say("");
        if (navigator["standalone"]) offerWaysIn(host, setup.addressKeys, send);
      },
    });
  }

  worker.onmessage = ({ data: { notice: text, share, ready, reply, fetched, failed } }) => {
    if (text !== undefined) notice.say(text, share);
    if (ready) begin(ready);
    if (reply) tickets.revoke(reply.reply_to);
    if (reply) hear(reply);
    if (fetched) setTimeout(keepForOffline, SETTLED_MS, config);
    if (failed) notice.fail(explained(failed, Boolean(hear)));
  };
  worker.onerror = ({ message }) =>
    notice.fail(explained(message ? { name: message.match(/\w+Error/)?.[0], message } : { name: "DownloadError", message: "worker.js" }, Boolean(hear)));
}

export default start;
