// Draw an author's prose, which `_scene/prose.py` has made safe. No string is ever parsed as markup.

import { withChips } from "./chips.js";
import { el, fill } from "../dom.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
const SCROLLING = ["pre", "table"]; // On a phone these go sideways, which the keyboard must do too.
const KEYWORDS =
  "and as assert async await break class continue def del elif else except False finally for from global if import in is lambda None nonlocal not or pass raise return True try while with yield";
const TOKEN = new RegExp(
  String.raw`(#.*)|("""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\b(${KEYWORDS.replaceAll(" ", "|")})\b|\b(\d[\w.]*)`,
);
const KINDS = ["", "comment", "string", "keyword", "number"]; // As `split` gives them: the text between, then each group.

/** @param {string} python */
const coloured = (python) =>
  python.split(TOKEN).map((text, at) => text && (at % KINDS.length ? el("span", { "data-token": KINDS[at % KINDS.length] }, text) : text));

/** `follow` takes a click on a link within the tutor. Without it, there are none.
 * @param {Py.Prose[]} parts @param {(event: MouseEvent, link: Py.Element) => unknown} [follow]
 * @returns {import("../dom.js").Child[]} */
export function drawProse(parts, follow, isCode = false) {
  return parts.map((part) => {
    if (typeof part === "string") return isCode ? part : withChips(part);
    const { tag, children, address, url, attributes: { style, ...attributes } = {} } = part;
    const isWide = attributes.display === "block";
    if (tag === "math") return el("span.oh-formula", { "data-wide": isWide, tabindex: isWide && 0 }, drawFormula(part));
    const link =
      address || url?.startsWith("#")
        ? follow && { href: url ?? `?${new URLSearchParams(address)}`, onclick: (event) => follow(event, part) }
        : url && { href: url, target: "_blank", rel: "noopener noreferrer" };
    const isPython = "data-python" in attributes && children.every((each) => typeof each === "string");
    const inner = isPython ? coloured(children.join("")) : drawProse(children, follow, isCode || tag === "pre" || tag === "code");
    const node = el(tag, { ...attributes, ...link, tabindex: SCROLLING.includes(tag) && 0 }, inner);
    if (style) node.style.cssText = style;
    return node;
  });
}

/** A text with its cards as chips, or else the prose that its author's Markdown makes of it.
 * @param {string} text @param {Py.Prose[] | undefined} prose */
export const drawText = (text, prose) => (prose ? el("span.oh-authored", {}, drawProse(prose)) : withChips(text));

/** @param {Py.Prose} part */
function drawFormula(part) {
  if (typeof part === "string") return part;
  const node = document.createElementNS(MATHML, part.tag);
  for (const [name, value] of Object.entries(part.attributes ?? {})) node.setAttribute(name, value);
  return fill(node, part.children.map(drawFormula));
}
