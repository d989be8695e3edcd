// Forms. What the learner has entered outlives a redraw, until Python gives that field a new value.

import { drawButton } from "./buttons.js";
import { withChips } from "./chips.js";
import { el, fill, uniqueId } from "../dom.js";
import { drawFold } from "./fold.js";
import { createReporter } from "./typing.js";
/** @import { Draw, Page } from "./blocks.js" */

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const TYPED = ["text", "lines"];
const PLAIN_TYPING = { autocomplete: "off", autocorrect: "off", spellcheck: "false", dir: "auto" };

/** @typedef {{ node: HTMLElement, read: () => unknown, write: (value: any) => unknown }} Control */
/** @typedef {ReturnType<typeof drawField>} Part */

function typed(node) {
  const write = (value) => node.value === (value ?? "") || (node.value = value ?? "");
  return { node, read: () => node.value, write };
}

/** What follows from the other fields. */
function shown(shared, draw) {
  const node = el("div.oh-shown", { ...shared, role: "group", "data-key": null });
  return { node, read: () => null, write: (value) => fill(node, draw(value)) };
}

/** @type {Record<Py.FieldScene["type"], (field: Py.FieldScene, shared: Record<string, string | null>) => Control>} */
const CONTROLS = {
  text: ({ placeholder }, shared) =>
    typed(el("input.oh-input", { type: "text", placeholder, ...PLAIN_TYPING, ...shared })),
  lines: ({ placeholder }, shared) =>
    typed(el("textarea.oh-input", { rows: 4, placeholder, ...PLAIN_TYPING, ...shared })),
  note: (_, shared) => shown(shared, (text) => text),
  figures: (_, shared) => shown(shared, (pairs) => pairs.map(([label, figure]) => el("span", {}, `${label} `, el("b", {}, figure)))),
  select({ options = [] }, shared) {
    const items = options.map(([value, label]) => el("option", { value }, label));
    const node = el("select.oh-input", shared, items);
    const place = (wanted) => options.findIndex(([value]) => `${value}` === `${wanted}`);
    return { node, read: () => node.value, write: (value) => (node.selectedIndex = Math.max(0, place(value))) };
  },
  switch(_, shared) {
    const node = el("input.oh-switch", { type: "checkbox", role: "switch", ...shared });
    return { node, read: () => node.checked, write: (value) => (node.checked = Boolean(value)) };
  },
  checks({ options = [] }, shared) {
    const key = (value) => `${shared["data-key"]} ${value}`;
    const boxes = options.map(([value]) => el("input", { type: "checkbox", value, "data-key": key(value) }));
    const labels = boxes.map((box, index) => el("label", {}, box, options[index][1]));
    return {
      node: el("div.oh-checks", { ...shared, role: "group", "data-key": null }, labels),
      read: () => boxes.filter((box) => box.checked).map((box) => box.value),
      write: (values) => boxes.forEach((box) => (box.checked = (values ?? []).includes(box.value))),
    };
  },
  slider({ options = [] }, shared) {
    const range = el("input", { type: "range", min: 0, max: options.length - 1, ...shared });
    const words = el("span", { "aria-hidden": "true" });
    const chosen = () => options[range.valueAsNumber] ?? ["", ""];
    const tell = () => range.setAttribute("aria-valuetext", (words.textContent = chosen()[1]));
    range.addEventListener("input", tell);
    function write(wanted) {
      range.value = Math.max(0, options.findIndex(([value]) => `${value}` === `${wanted}`));
      tell();
    }
    return { node: el("div.oh-slider", {}, range, words), read: () => `${chosen()[0]}`, write };
  },
};

/** @param {Py.FieldScene} field */
function drawField(field, formLabel) {
  const id = uniqueId();
  const control = CONTROLS[field.type](field, {
    id,
    "data-key": `field ${formLabel} ${field.name}`,
    "aria-labelledby": `${id}-label`,
  });
  const label = el("label.oh-label", { for: id, id: `${id}-label` }, field.label);
  const box = el("div.oh-field", { "data-type": field.type }, label, control.node);
  const input = box.querySelector(`#${id}`);
  const set = (name, value) => (value ? input.setAttribute(name, value) : input.removeAttribute(name));
  const note = (kind, /** @type {string | undefined} */ text) => text && el(`p.oh-${kind}`, { id: `${id}-${kind}` }, withChips(text));

  /** @param {Py.FieldScene} now */
  function annotate({ error, help }) {
    const notes = [note("error", error), note("help", help)].filter(Boolean);
    for (const old of box.querySelectorAll(":scope > p")) old.remove();
    box.append(...notes);
    set("aria-describedby", notes.map((node) => node.id).join(" "));
    set("aria-invalid", error && "true");
    if (error) box.closest("details")?.setAttribute("open", "");
  }

  return { ...control, box, field, annotate };
}

/** @param {Part[]} parts */
function drawGroups(parts, formLabel, page) {
  const runs = /** @type {Part[][]} */ ([]);
  for (const part of parts) {
    if (runs.length && runs.at(-1)[0].field.group === part.field.group) runs.at(-1).push(part);
    else runs.push([part]);
  }
  return runs.map((run) => {
    const { group, folded } = run[0].field;
    const fields = el("div.oh-fields", {}, run.map((part) => part.box));
    if (!group) return fields;
    if (folded !== true) return el("fieldset.oh-group", {}, el("legend", {}, group), fields);
    const inUse = document.activeElement?.getAttribute("data-key");
    const insist = run.some(({ node }) => inUse && node.dataset.key === inUse);
    return drawFold({ label: group, key: `${formLabel} ${group}`, insist }, fields, page);
  });
}

/** A form's memory. A draft is what stands in a field, with Python's value then and the value last sent. @param {Page} page */
function createForm(page) {
  const reporter = page.recall("typing", () => createReporter(page));
  const drafts = new Map();
  let /** @type {Py.FormBlock} */ block, /** @type {Part[]} */ parts;
  let shape, node, buttonRow;
  let unsent = false;

  const isNew = (draft) => !same(draft.sent, draft.value);
  const markUnsent = (now) => node.toggleAttribute("data-unsent", (unsent = now));

  function values() {
    for (const draft of drafts.values()) draft.sent = draft.value;
    return Object.fromEntries(parts.map((part) => [part.field.name, part.read()]));
  }

  async function report(/** @type {Page["send"]} */ send) {
    if (node.isConnected && !(await send(block.on_change, values()))) return false;
    markUnsent(node.isConnected && [...drafts.values()].some(isNew));
    return true;
  }

  function noteChange(when) {
    if (!block.on_change) return;
    markUnsent(true);
    reporter.watch(node.closest(".oh-root"));
    reporter.note(report, when);
  }

  async function submit(action) {
    if (!(await reporter.click(action, values))) return;
    const faulty = parts.find((part) => part.field.error);
    if (faulty) return faulty.box.querySelector("input, textarea, select")?.focus();
    // Python has taken the form, and may have cleared it.
    for (const { field, write } of parts) {
      const draft = drafts.get(field.name);
      if (draft && !isNew(draft) && drafts.delete(field.name)) write(field.value);
    }
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
    event.preventDefault();
    const button = block.buttons.find(({ action }) => block.enter === undefined || action === block.enter);
    const isLine = event.target.type === "text" && !event.repeat;
    if (isLine && button && button.enabled !== false) node.querySelectorAll("[data-action]")[block.buttons.indexOf(button)].click();
    else if (unsent) noteChange("now");
  }

  function listenTo(/** @type {Part} */ part) {
    const { name, type } = part.field;
    part.box.addEventListener("input", (/** @type {InputEvent} */ event) => {
      drafts.set(name, { ...drafts.get(name), given: part.field.value, value: part.read() });
      // A redraw would break off a word that an input method is still composing.
      if (TYPED.includes(type)) noteChange(event.isComposing ? "later" : "soon");
    });
    if (TYPED.includes(type)) part.box.addEventListener("compositionend", () => noteChange("soon"));
    else part.box.addEventListener("change", () => noteChange("now"));
    return part;
  }

  function build() {
    const { label, fields } = block;
    parts = fields.map((field) => listenTo(drawField(field, label)));
    node = el(
      "form.oh-form",
      { "aria-label": label, "data-unsent": unsent, onkeydown, onsubmit: (event) => event.preventDefault() },
      drawGroups(parts, label, page),
      (buttonRow = el("div.oh-buttons")),
    );
  }

  /** If only values, notes and buttons have changed, the fields stay, with their keyboard, undo history and any open list.
   * @param {Py.FormBlock} given */
  function draw(given) {
    const isLive = node?.isConnected;
    const [was, buttonsWere] = [shape, JSON.stringify(block?.buttons)];
    block = given;
    shape = block.fields.map((field) => ({ ...field, value: undefined, help: undefined, error: undefined }));
    if (!isLive || !same(was, shape)) build();
    if (!buttonRow.firstChild || buttonsWere !== JSON.stringify(block.buttons)) {
      fill(buttonRow, block.buttons.map((button) => drawButton(button, { send: submit })));
    }
    for (const name of drafts.keys()) if (!block.fields.some((field) => field.name === name)) drafts.delete(name);
    parts.forEach((part, place) => {
      const { name, value } = (part.field = block.fields[place]);
      const draft = drafts.get(name);
      const isOnItsWay = draft && isLive && unsent && isNew(draft);
      if (isOnItsWay || (draft && (same(draft.given, value) || same(draft.sent, value)))) draft.given = value;
      else drafts.delete(name);
      part.annotate(part.field);
      part.write(drafts.get(name)?.value ?? value);
    });
    return node;
  }

  return draw;
}

/** @type {Draw<Py.FormBlock>} */
export const form = (block, page) => page.recall(`form ${block.label}`, () => createForm(page))(block);
