// A JupyterLab extension: a lesson opens at its top, with working tables, and keeps its answers back.
// Only code that the tutor ships is run unasked. _server/lab_server.py says which that is.

(() => {
  const NAME = "ohhell-tutor-lessons";
  const WIDGET = "application/vnd.jupyter.widget-view+json";
  const NOT_RUN = {
    output_type: "display_data",
    metadata: {},
    data: { "text/plain": "This cell differs from the tutor's own, so it has not been run. Select it and press Shift+Enter." },
  };

  const TAG = "after-answer";
  const STYLE = `
    .jp-Cell[data-held] > :not(.oh-waiting), .jp-Cell:not([data-held="first"]) > .oh-waiting { display: none !important; }
    .jp-Cell[data-held="more"] { padding-block: 0 !important; min-height: 0 !important; }
    .jp-Cell[data-held] { content-visibility: visible !important; }
    .oh-waiting { display: flex; flex-wrap: wrap; gap: 8px 16px; align-items: center; justify-content: space-between; max-width: 650px;
      margin: 8px auto; padding: 10px 14px; border: 1px dashed; border-radius: 10px; color: var(--jp-ui-font-color1); font: 15px/1.4 system-ui, sans-serif; }
    .oh-waiting button { min-height: 40px; padding: 0 14px; border: 1px solid; border-radius: 8px; background: none; color: inherit; font: inherit; cursor: pointer; }`;

  // anywidget calls this, and school tablets are older than it. Voilà loads this file too.
  AbortSignal.any ??= (signals) => {
    const joined = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) joined.abort(signal.reason);
      else signal.addEventListener("abort", () => joined.abort(signal.reason), { signal: joined.signal });
    }
    return joined.signal;
  };

  const sourceOf = (cell) => cell.model.sharedModel.getSource();
  const textOf = (panel) => JSON.stringify(panel.content.widgets.map(sourceOf));

  /** Run those of our cells that the kernel has no tables for. What a learner typed is left alone. */
  async function revive(panel, ours, CodeCell) {
    const { sessionContext, model } = panel.context;
    const saved = !model.dirty && textOf(panel);
    await sessionContext.ready;
    const reply = await sessionContext.session?.kernel?.requestCommInfo({ target_name: "jupyter.widget" });
    const live = reply?.content.comms;
    if (!live || panel.isDisposed) return;

    const isNewKernel = !Object.keys(live).length;
    const isDead = (output) => output.data?.[WIDGET] && !live[output.data[WIDGET].model_id];
    const runs = [];
    for (const cell of panel.content.widgets) {
      if (cell.model.type !== "code" || cell.model.executionState === "running") continue;
      const outputs = cell.model.outputs.toJSON();
      if (!ours.includes(sourceOf(cell))) {
        if (outputs.some(isDead)) cell.model.outputs.fromJSON([...outputs.filter((each) => !isDead(each)), NOT_RUN]);
      } else if (isNewKernel || cell.model.executionCount === null || outputs.some(isDead)) {
        runs.push(CodeCell.execute(cell, sessionContext));
      }
    }
    await Promise.allSettled(runs);
    // Tables are not work to be saved, so closing the lesson need ask nothing.
    if (!panel.isDisposed && saved === textOf(panel)) model.dirty = false;
  }

  /**
   * Hide each tagged cell in `page` while the exercise above it is unanswered. `list()` gives each cell's `node`,
   * whether it `waits`, and whether it `mayAsk`: it has not run, or has failed, or its table is still to be drawn.
   */
  function holdBack(page, list, onChange = () => {}) {
    const [givenUp, answered, locks] = [new WeakSet(), new WeakSet(), new WeakMap()];
    const tableIn = (node) => [...node.querySelectorAll(".oh-root[data-answered]")].pop();

    function addNote(node) {
      const note = Object.assign(document.createElement("div"), { className: "oh-waiting" });
      const button = Object.assign(document.createElement("button"), { textContent: "Give up and read on" });
      button.onclick = () => {
        givenUp.add(locks.get(node));
        tableIn(locks.get(node))?.dispatchEvent(new Event("oh-give-up"));
        update();
      };
      note.append("There is more here, once you have answered the exercise above.", button);
      node.append(note);
    }

    function update() {
      let [lock, isInRun] = [null, false];
      for (const { node, waits, mayAsk } of list()) {
        const held = waits && lock ? (isInRun ? "more" : "first") : undefined;
        if (held !== node.dataset.held) {
          if (held) node.dataset.held = held;
          else delete node.dataset.held;
          onChange();
        }
        if (held && !node.querySelector(".oh-waiting")) addNote(node);
        locks.set(node, lock);
        isInRun = Boolean(held);
        if (held) continue; // Nobody can answer an exercise that is itself held back.
        // A table has the last word, since the learner may change. Its word outlasts a run of its cell.
        const table = tableIn(node);
        if (table) answered[table.dataset.answered === "true" ? "add" : "delete"](node);
        if (answered.has(node)) givenUp.delete(node);
        if (table || (mayAsk && !node.querySelector(".oh-root[data-outcome]"))) lock = answered.has(node) || givenUp.has(node) ? null : node;
      }
    }

    new MutationObserver(update).observe(page, { childList: true, subtree: true, attributeFilter: ["data-answered", "data-outcome"] });
    update();
    return update;
  }

  /** The table of contents asks a cell for its `headings`, or in later JupyterLabs calls `getHeadings`. */
  function hideHeldHeadings(prototype) {
    const { headings, getHeadings } = Object.getOwnPropertyDescriptors(prototype);
    const shown = (cell, found) => (cell.node.dataset.held ? [] : found);
    Object.defineProperty(prototype, "headings", { get() { return shown(this, headings.get.call(this)); } });
    if (getHeadings) prototype.getHeadings = async function () { return shown(this, await getHeadings.value.call(this)); };
  }

  function inLab({ node, model }) {
    const outputs = model.outputs?.toJSON() ?? [];
    const isUnrun = model.executionCount === null && model.sharedModel.getSource().trim() !== "";
    const isOurs = ({ output_type, data }) => output_type === "error" || (data?.[WIDGET] && `${data["text/html"] ?? data["text/plain"]}`.includes("ohhell_tutor"));
    return { node, waits: model.getMetadata("tags")?.includes(TAG), mayAsk: isUnrun || model.executionState === "running" || outputs.some(isOurs) };
  }

  /** Voilà's page.js has marked the cells that may ask. */
  const inVoila = (node) => ({ node, waits: node.matches(`.celltag_${TAG}`) || node.querySelector(`.celltag_${TAG}`), mayAsk: "asks" in node.dataset });

  function activate(app, tracker, contents, lessons, CodeCell) {
    // The `lab` command keeps the lessons at the server's root. Binder and a hub have a folder.
    const codeOf = (panel) => panel && lessons.get(panel.context.path.replace(/^notebooks\//, ""));

    tracker.widgetAdded.connect(async (_, panel) => {
      // A restart cancels the request, and the next connection asks again.
      const refresh = () => codeOf(panel) && revive(panel, codeOf(panel), CodeCell).catch(console.warn);
      const update = holdBack(panel.content.node, () => panel.content.widgets.map(inLab), () => contents?.get(panel)?.refresh());
      panel.context.model.contentChanged.connect(() => queueMicrotask(update), panel);
      await panel.context.ready;
      refresh();
      panel.sessionContext.connectionStatusChanged.connect((_, status) => status === "connected" && refresh(), panel);
    });

    // Run All ends on the last cell, and a lesson is read from its first.
    app.commands.commandExecuted.connect((_, { id }) => {
      const panel = tracker.currentWidget;
      if (id !== "notebook:run-all-cells" || !codeOf(panel)) return;
      panel.content.activeCellIndex = 0;
      panel.content.scrollToItem(0, "start").catch(console.warn);
    });
  }

  // What a bundler would write: JupyterLab hands over its packages, and asks for our plugins.
  let packages;
  const load = async (name) => (await Object.values(packages[`@jupyterlab/${name}`])[0].get())();

  async function plugins() {
    const lessons = JSON.parse(document.getElementById("jupyter-config-data").textContent).ohhellTutorLessons;
    document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
    const page = document.getElementById("rendered_cells"); // Voilà loads every extension too.
    if (page) holdBack(page, () => [...page.querySelectorAll(".jp-Cell")].map(inVoila));
    if (!lessons) return [];
    const [{ INotebookTracker }, { CodeCell, MarkdownCell }, { ITableOfContentsTracker }] = await Promise.all(["notebook", "cells", "toc"].map(load));
    hideHeldHeadings(MarkdownCell.prototype);
    const start = (app, tracker, contents) => activate(app, tracker, contents, new Map(lessons), CodeCell);
    return [{ id: `${NAME}:plugin`, autoStart: true, requires: [INotebookTracker], optional: [ITableOfContentsTracker], activate: start }];
  }

  (globalThis._JUPYTERLAB ??= {})[NAME] = {
    init: (shared) => void (packages = shared),
    get: () => plugins().then((found) => () => ({ __esModule: true, default: found })),
  };
})();
