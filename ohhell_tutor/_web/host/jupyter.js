// The widget's entry point: a transport over Jupyter's channel to the kernel.
import { inPieces } from "./connection.js";
import { joinLaunch } from "../storage/database.js";
import { mount } from "./main.js";
/** @import { Listener } from "./connection.js" */

const RECONNECT_MS = 3000;
const SAVED_STATE = 'script[type="application/vnd.jupyter.widget-state+json"]';

/** Hear the kernel itself. anywidget drops every message for a widget that took two seconds to load. */
function hearKernel(kernel, channel, /** @type {Listener} */ { onMessage, onConnected }) {
  let timer;
  function onAny(_, { direction, msg: { header, content } }) {
    if (direction !== "recv" || header.msg_type !== "comm_msg" || content.comm_id !== channel) return;
    const { state, content: reply } = content.data;
    if (reply || state?.turn) onMessage(reply ?? state);
  }
  function onStatus(_, status) {
    clearTimeout(timer);
    onConnected(status === "connected");
    // Jupyter gives up after seven tries, which a closed lid outlasts.
    if (status === "disconnected") timer = setTimeout(() => kernel.isDisposed || kernel.reconnect().catch(() => {}), RECONNECT_MS);
  }
  kernel.anyMessage.connect(onAny);
  kernel.connectionStatusChanged.connect(onStatus);
  return () => {
    clearTimeout(timer);
    kernel.anyMessage.disconnect(onAny);
    kernel.connectionStatusChanged.disconnect(onStatus);
  };
}

/** A busy kernel reads only its control channel. */
function cancel(kernel, channel, id) {
  const { clientId: session, username } = kernel;
  const header = { msg_id: `cancel-${id}-${Date.now()}`, msg_type: "comm_msg", session, username, date: new Date().toISOString(), version: "5.3" };
  const content = { comm_id: channel, data: { cancel: id } };
  kernel.sendControlMessage({ channel: "control", header, parent_header: {}, metadata: {}, content, buffers: [] });
}

/** Colab and VS Code show a widget no kernel. There a reply can overtake the scene that it belongs to. */
function hearModel(model, /** @type {Listener} */ { onMessage }) {
  const early = /** @type {Py.Reply[]} */ ([]);
  const onReply = (/** @type {Py.Reply} */ reply) => (model.get("turn") < reply.turn ? early.push(reply) : onMessage(reply));
  function onTurn() {
    onMessage({ scene: model.get("scene"), turn: model.get("turn") });
    early.splice(0).forEach(onReply);
  }
  model.on("msg:custom", onReply);
  model.on("change:turn", onTurn);
  return () => {
    model.off("msg:custom", onReply);
    model.off("change:turn", onTurn);
  };
}

/** Voilà ends a closed tab's kernel only if the browser has this cookie, which it does not set. */
function ensureXsrfCookie() {
  if (/(^|; )_xsrf=/.test(document.cookie)) return;
  const token = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0"));
  document.cookie = `_xsrf=${token.join("")}; path=/; SameSite=Lax`;
}

/** JupyterLab's notebooks share one page, so the browser never says that one has come back into view. */
function watchNotebookTabs() {
  const watching = Symbol.for("ohhell-tutor.lab-tabs"); // every widget runs this file
  if (globalThis[watching]) return;
  globalThis[watching] = true;
  let front;
  document.addEventListener("focusin", ({ target }) => {
    const notebook = target instanceof Element && target.closest(".jp-NotebookPanel");
    if (!notebook || notebook === front) return;
    front = notebook;
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

/** An exported page that draws its saved widgets has no Python, so each click is told so at once. */
function renderSaved({ model, el }) {
  const first = { scene: model.get("scene"), turn: model.get("turn") };
  const problem = { kind: "remark", text: "This is a saved copy. Run the notebook to use it." };
  let hear;
  return mount(el, {
    setup: { ...model.get("_setup"), inNotebook: true, fullPage: false, records: false, replySeconds: model.get("reply_seconds") },
    first,
    post: ({ id }) => hear({ reply_to: id, turn: first.turn, problem }),
    listen({ onMessage }) {
      hear = onMessage;
      return () => {};
    },
  });
}

function render({ model, el }) {
  const setup = model.get("_setup");
  const kernel = model.widget_manager?.kernel;
  const inVoila = Boolean(document.body.dataset.voila);
  if (inVoila) ensureXsrfCookie();
  watchNotebookTabs();
  // Inside a notebook, the window and its address belong to Jupyter, or to an editor around our frame.
  const inNotebook = !inVoila && (window !== parent || document.querySelector(".jp-LabShell, .jp-NotebookPanel") !== null);
  return mount(el, {
    setup: { ...setup, inNotebook, fullPage: setup.fullPage && !inNotebook, replySeconds: model.get("reply_seconds") },
    first: { scene: model.get("scene"), turn: model.get("turn") },
    post(message) {
      const { pieces, last } = inPieces(message);
      for (const piece of pieces) model.send(/** @satisfies {Py.Message} */ ({ id: message.id, piece: true }), undefined, [piece]);
      model.send(last);
    },
    cancel: kernel && setup.canCancel ? (id) => cancel(kernel, setup.channel, id) : undefined,
    listen: (listener) => (kernel ? hearKernel(kernel, setup.channel, listener) : hearModel(model, listener)),
  });
}

/** On Binder, nothing is drawn until it is known whose work this launch may open. */
function renderOnceKnown(view) {
  if (!view.model.widget_manager?.kernel && document.querySelector(SAVED_STATE)) return renderSaved(view);
  const { launch, records } = view.model.get("_setup");
  return launch && records ? joinLaunch(launch).then(() => render(view)) : render(view);
}

export default { render: renderOnceKnown };
