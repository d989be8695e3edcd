// Our scripts and styles use nothing that MDN's data say the manual's oldest browsers lack.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import ts from "typescript";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const [, safari, chrome, firefox] = read("docs/hosting.md").match(/Safari ([\d.]+), Chrome or Edge (\d+), or Firefox (\d+)/);
const OLDEST = { safari, safari_ios: safari, chrome, firefox };

/** Without these a page only looks a little different. The last is Jupyter's own method. */
const HARMLESS = ["accent-color", "font-variant-emoji", "resize", "scrollbar-width", "user-select", "reconnect"];

const number = (version) => parseFloat(`${version}`.replace("≤", ""));
const covers = (range, version) => !range.flags && !range.prefix && number(range.version_added) <= version && !(number(range.version_removed) <= version);
const isOld = ({ __compat }) => Object.entries(OLDEST).every(([browser, version]) => [__compat.support[browser]].flat().some((range) => covers(range, version)));

/** The names that are too new wherever they stand in these tables. */
function newIn(...tables) {
  const features = tables.flatMap(Object.entries).filter(([, each]) => each.__compat);
  const plain = (name) => name.replace(/_static$/, "");
  const old = new Set(features.filter(([, each]) => isOld(each)).map(([name]) => plain(name)));
  return new Set(features.map(([name]) => plain(name)).filter((name) => !old.has(name) && !HARMLESS.includes(name)));
}

const { api, css, javascript } = data;
const GLOBALS = newIn(api, api.Window, javascript.builtins);
const MEMBERS = newIn(api, ...Object.values(api), ...Object.values(javascript.builtins));
const STYLES = [
  [/[{;]\s*([a-z][a-z-]*)\s*:(?=[^{}]*[;}])/g, newIn(css.properties)],
  [/[:\s(,]([a-z-]+)\(/g, newIn(css.types, css.types.color, css.selectors, ...Object.values(css.properties))],
  [/\S:([a-z-]+)/g, newIn(css.selectors)],
  [/@([a-z-]+)/g, newIn(css["at-rules"])],
];
const NEW_STYLE_SYNTAX = /&|@media[^{]*[<>]|\dr?lh\b|[{;]\s*content:[^;}]*\//g; // nesting, ranges, units, alternative text

function newInScript(source) {
  const [found, declared] = [[], new Set()];
  function visit(node) {
    if (node.name && !ts.isPropertyAccessExpression(node)) declared.add(node.name.text);
    if (ts.isCallExpression(node) && MEMBERS.has(node.expression.name?.text)) found.push(node.expression.name.text);
    if (ts.isIdentifier(node) && node.parent.expression === node && GLOBALS.has(node.text)) found.push(node.text);
    if (ts.isLiteralExpression(node) && /\(\?<[=!]/.test(node.text)) found.push("a lookbehind");
    if (ts.isClassStaticBlockDeclaration(node)) found.push("a static block");
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("any.js", source, ts.ScriptTarget.Latest, true));
  return found.filter((name) => !declared.has(name));
}

function newInStyles(source) {
  const rules = source.replace(/\/\*.*?\*\/|"[^"\n]*"/gs, "");
  const named = STYLES.flatMap(([pattern, names]) => [...rules.matchAll(pattern)].map(([, name]) => name).filter((name) => names.has(name)));
  return [...named, ...(rules.match(NEW_STYLE_SYNTAX) ?? [])];
}

test("what is too new is noticed", () => {
  assert.deepEqual(newInScript("/(?<!a)b/; x.showPopover(); new OffscreenCanvas(); y.at(1); class A { static {} }"), [
    "a lookbehind",
    "showPopover",
    "OffscreenCanvas",
    "a static block",
  ]);
  assert.deepEqual(newInStyles("a:popover-open { field-sizing: content; color: light-dark(red, blue); & b { top: 0 } }"), [
    "field-sizing",
    "light-dark",
    "popover-open",
    "&",
  ]);
});

test("nothing that we send to a browser is too new", () => {
  const files = readdirSync(new URL("../../ohhell_tutor", import.meta.url), { recursive: true }).filter((name) => /\.(js|css)$/.test(name));
  const all = (ending) => files.filter((name) => name.endsWith(ending)).map((name) => read(`ohhell_tutor/${name}`)).join("\n");
  assert.ok(files.length > 20);
  assert.deepEqual([...newInScript(all(".js")), ...newInStyles(all(".css"))], []);
});
