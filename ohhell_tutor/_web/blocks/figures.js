// Grids, charts, drawings and headline figures.

import { withChips } from "./chips.js";
import { el, flagText, shape, uniqueId } from "../dom.js";
import { MARK_WORDS } from "../table/seat.js";
/** @import { Draw, Page } from "./blocks.js" */

const WORDY = 22; // a column with a longer text than this is prose: it wraps, and starts at the left
const MOST_LABELS = 14;
const MOST_FIGURE_LETTERS = 36; // across a phone, before the figures on bars run together
const SERIES_COLOURS = 7;
const DASHES = ["none", "8 4", "2 4"]; // with the colours, a look of its own for each of 21 lines

const share = (/** @type {number} */ part) => `${(100 * Math.min(1, Math.max(0, part))).toFixed(2)}%`;

/** @param {Py.Cell} cell @param {Page} page */
function drawCell({ text, note, mark, means, bar, tags, action, value }, column, wordy, page) {
  const words = [
    el("span", { "aria-hidden": means && "true" }, withChips(text)),
    note && [" ", el("small", {}, withChips(note))],
    (means || mark) && el("span.oh-unseen", {}, means ?? ` (${MARK_WORDS[mark]})`),
  ];
  const key = `cell ${action} ${JSON.stringify(value ?? null)}`;
  return el(
    column ? "td" : "th",
    {
      scope: !column && "row",
      title: means,
      "data-mark": mark,
      "data-tags": tags?.join(" "),
      "aria-current": tags?.includes("current") && "step",
      "data-wordy": wordy,
      "data-bar": bar !== undefined,
      style: bar !== undefined && { "--oh-share": share(bar) },
    },
    // Arrow keys go along a move list, so its many cards are not tab stops.
    action ? el("button", { "data-key": key, tabindex: tags && -1, onclick: () => page.send(action, value) }, words) : words,
  );
}

/** @type {Draw<Py.Grid>} */
export function grid({ label, head, rows, foot, large }, page) {
  const id = uniqueId();
  const length = (/** @type {Py.Cell} */ cell) => (cell ? cell.text.length + (cell.note?.length ?? 0) : 0);
  const wordy = (rows[0] ?? head).map((_, column) => rows.some((row) => length(row[column]) > WORDY));
  const drawRow = (/** @type {Py.Cell[]} */ row) => el("tr", {}, row.map((cell, column) => drawCell(cell, column, wordy[column], page)));
  const heads = head.map((text, column) =>
    el(text ? "th" : "td", { scope: "col", dir: "auto", "data-wordy": wordy[column] }, withChips(text)),
  );
  const table = el(
    "table",
    { "aria-labelledby": id, "data-many": head.length > 5 },
    head.length > 0 && el("thead", {}, el("tr", {}, heads)),
    el("tbody", {}, rows.map(drawRow)),
    foot && el("tfoot", {}, drawRow(foot)),
  );
  // A grid with totals grows at its end, which is then the part to show.
  const scrolling = { "data-scroll": label, "data-follow": Boolean(foot), "data-key": `grid ${label}` };
  return el(
    "div.oh-grid",
    { "data-large": large },
    el("h3.oh-caption", { id }, withChips(label)),
    el("div.oh-scroller", { role: "group", "aria-labelledby": id, tabindex: 0, ...scrolling }, table),
  );
}

/** Round ticks that span the values, and where a value lies among them, from 0 to 1.
 * @param {number[]} values @param {Py.ChartBlock} chart */
function scaleOf(values, { log = false, type }) {
  const lift = log ? Math.log10 : (value) => value;
  const lifted = values.map(lift).filter(Number.isFinite);
  if (!lifted.length || (type === "bars" && !log)) lifted.push(0);
  const [least, most] = [Math.min(...lifted), Math.max(...lifted)];
  const rough = (most - least || Math.abs(most) || 1) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const round = unit * [1, 2, 5, 10].find((times) => times * unit >= rough * 0.999);
  const step = log || lifted.every(Number.isInteger) ? Math.max(1, round) : round;
  const low = Math.floor(least / step + 1e-9) - (log && type === "bars" && least % step === 0 ? 1 : 0);
  const high = Math.max(low + 1, Math.ceil(most / step - 1e-9));
  const ticks = Array.from({ length: high - low + 1 }, (_, index) => (low + index) * step);
  const place = (value) => (log && value <= 0 ? 0 : (lift(value) / step - low) / (high - low));
  return { ticks: log ? ticks.map((power) => 10 ** power) : ticks, place };
}

/** @param {number} value @param {boolean | undefined} percent */
function printed(value, percent) {
  if (!Number.isFinite(value)) return "";
  if (percent && value > 0 && value < 0.005) return "<1%";
  if (percent) return value < 1 && value >= 0.995 ? ">99%" : `${Math.round(value * 100)}%`;
  const size = Math.abs(value);
  if (size >= 1e5) return value.toLocaleString("en", { notation: "compact" });
  return value.toLocaleString("en", size < 1 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 1 });
}

const colourOf = (index) => `var(--oh-series-${index % SERIES_COLOURS})`;

/** @param {Py.ChartBlock} chart */
function drawLines({ steps, series, race }, place) {
  const plot = (...lines) => shape("svg", { viewBox: `0 0 ${steps.length} 1`, preserveAspectRatio: "none" }, lines);
  return series.map(({ name, values, first = 0 }, index) => {
    const points = values.map((value, step) => [first + step + 0.5, 1 - place(value)]);
    const line = shape("polyline", { points: points.join(" "), stroke: colourOf(index) });
    if (!race) return plot(line);
    // The names are spaced evenly, so that none covers another, and a thread leads to each.
    const [end, level] = [points.at(-1), (index + 0.5) / series.length];
    const thread = [end, [steps.length - 0.5, end[1]], [1.14 * steps.length, level]];
    const style = { "--oh-colour": colourOf(index), "--oh-dashes": DASHES[index % DASHES.length], "--oh-from": share(level) };
    return el("div.oh-runner", { style }, plot(line, shape("polyline", { points: thread.join(" ") })), el("b", { dir: "auto" }, name));
  });
}

/** @type {Draw<Py.ChartBlock>} */
export function chart(block) {
  const { label, type, steps, series, axis, percent, race, highlight = [] } = block;
  const { ticks, place } = scaleOf(series.flatMap((one) => one.values), block);
  const widest = Math.max(4, ...series.flatMap((one) => one.values.map((value) => printed(value, percent).length)));
  const figured = type === "bars" && steps.length * series.length * widest <= MOST_FIGURE_LETTERS;
  const longest = Math.max(2, ...steps.map((step) => step.length));
  const every = figured ? 1 : Math.ceil((steps.length * longest) / ((race ? 1 : 2) * MOST_LABELS));
  const drawMark = (/** @type {Py.Series} */ { name, values }, index, step) => {
    const value = values[step];
    if (!Number.isFinite(value)) return el("span");
    const [from, to] = (type === "bars" ? [place(0), place(value)] : [place(value)]).sort((a, b) => a - b);
    const style = { "--oh-colour": colourOf(index), "--oh-from": share(from), "--oh-share": share(to - from || 0) };
    const title = `${name}, ${steps[step]}: ${printed(value, percent)}`;
    return el("span", { style, title }, el("i", {}, figured && el("b", {}, printed(value, percent))));
  };
  const columns = steps.map((text, step) =>
    el(
      "div.oh-step",
      { "data-lit": highlight.includes(step), "data-dim": highlight.length > 0 && !highlight.includes(step) },
      !race && series.map((one, index) => drawMark(one, index, step)),
      step % every === 0 && el("small", {}, withChips(text)),
    ),
  );
  const rules = ticks.map((tick) =>
    el("div.oh-tick", { style: { bottom: share(place(tick)) } }, !figured && el("small", {}, printed(tick, percent))),
  );
  const keys = series.map(({ name }, index) => el("span", { style: { "--oh-colour": colourOf(index) } }, name));
  return el(
    "figure.oh-chart",
    { "data-type": type, "data-race": race, "data-figured": figured, "data-dense": steps.length > 30, "data-wordy": figured && longest > 7 },
    el("figcaption.oh-caption", {}, withChips(label)),
    el(
      "div.oh-picture",
      { "aria-hidden": "true" },
      el("div.oh-plot", {}, rules, type === "lines" && drawLines(block, place), columns),
      axis && el("p.oh-axis", {}, axis),
      series.length > 1 && !race && el("p.oh-legend", {}, keys),
    ),
    el("div.oh-unseen", {}, chartAsTable(block)),
  );
}

/** @param {Py.ChartBlock} chart */
function chartAsTable({ label, steps, series, axis, percent }) {
  const heads = [axis ?? "", ...series.map((one) => one.name)].map((text) => el("th", { scope: "col" }, text));
  const rows = steps.map((text, step) =>
    el("tr", {}, el("th", { scope: "row" }, text), series.map((one) => el("td", {}, printed(one.values[step - (one.first ?? 0)], percent)))),
  );
  return el("table", { "aria-label": label }, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows));
}

/** @param {Py.Part | string} part @returns {import("../dom.js").Child} */
function drawPart(part) {
  if (typeof part === "string") return part;
  const node = el("span", {}, part.children.map(drawPart));
  node.style.cssText = /** @satisfies {string} */ (part.style);
  return node;
}

/** @type {Draw<Py.DrawingBlock>} */
export function drawing({ label, key, rows, abreast }, page) {
  const drawRow = (/** @type {Py.DrawingRow} */ { label: twin, drawn, action, value, current }) => {
    const press = { "aria-current": flagText(current || undefined), "data-key": `${action} ${JSON.stringify(value)}`, onclick: () => page.send(action, value) };
    const face = el("span", { "aria-hidden": "true" }, drawPart(drawn));
    return el(action ? "button" : "div", { "aria-label": twin, ...(action ? press : { role: "img" }) }, face);
  };
  return el(
    "div.oh-drawing",
    { role: "group", "aria-label": label },
    el("h3.oh-caption", {}, label),
    key && el("p", {}, drawPart(key)),
    el("div", { "data-abreast": abreast, "data-arrows": true }, rows.map(drawRow)),
  );
}

/** @type {Draw<Py.Figures>} */
export function figures({ label, figures: list }) {
  const drawFigure = (/** @type {Py.Figure} */ { label: name, text, note, mark }) =>
    el("div", {}, el("dt", {}, name), el("dd", {}, el("b", {}, text), note && [" ", el("span", { "data-mark": mark }, note)]));
  return el("div.oh-figures", { role: "group", "aria-label": label }, el("dl", {}, list.map(drawFigure)));
}
