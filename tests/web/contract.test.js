// `tsc` fails when a key of Python's types is renamed, removed or retyped, and no value escapes its type.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const HERE = dirname(fileURLToPath(import.meta.url));
const PACKAGE = join(HERE, "../../ohhell_tutor");
const declared = (folder) => execFileSync("python3", [join(HERE, "declarations.py"), folder], { encoding: "utf8" });
const DECLARED = declared(PACKAGE);
const SOURCES = [...DECLARED.matchAll(/^\/\/ From (\S+)/gm)].map(([, name]) => name);
const FIELDS = [...DECLARED.matchAll(/^interface (\w+).*?^}/gms)].flatMap(([body, type]) =>
  [...body.matchAll(/^ {2}(\w+)\??: (.*);/gm)].map(([, key, held]) => ({ name: `${type}.${key}`, held })),
);

/** Python alone reads these, so mypy answers for them. */
const UNREAD = ["Scene.download", "Scene.follows", "Scene.is_spent", "Scene.puzzle"];
const READ = FIELDS.filter(({ name }) => !UNREAD.includes(name));

const { options, fileNames } = ts.parseJsonConfigFileContent(JSON.parse(readFileSync(join(HERE, "tsconfig.json"), "utf8")), ts.sys, HERE);
const host = ts.createCompilerHost(options, true);
const parsed = new Map(); // Only the declarations differ from one compilation to the next.

/** Our scripts, checked against these declarations. */
function compiled(declarations) {
  function getSourceFile(name, version) {
    if (name.endsWith("python.d.ts")) return ts.createSourceFile(name, declarations, version, true);
    return parsed.get(name) ?? parsed.set(name, host.getSourceFile(name, version)).get(name);
  }
  const program = ts.createProgram(fileNames, options, { ...host, getSourceFile });
  const scripts = program.getSourceFiles().filter(({ fileName }) => /_web\/.*\.js$/.test(fileName));
  return { program, scripts, checker: program.getTypeChecker() };
}

/** The declarations of a copy of the Python in which `change(key, held, name)` has rewritten these keys. */
function changed(names, change) {
  const copy = mkdtempSync(join(tmpdir(), "contract-"));
  for (const source of SOURCES) {
    let added = "";
    const text = readFileSync(join(PACKAGE, source), "utf8").replace(/^class (\w+)\(.*\n(?:(?: .*)?\r?\n)*/gm, (body, type) =>
      body.replace(/^ {4}(\w+): (.*)/gm, (line, key, held) => {
        if (!names.includes(`${type}.${key}`)) return line;
        added += `class ${type}__${key}(TypedDict):\n    strange: int\n`;
        return change(key, held, `${type}__${key}`);
      }),
    );
    mkdirSync(dirname(join(copy, source)), { recursive: true });
    writeFileSync(join(copy, source), text + added);
  }
  const declarations = declared(copy);
  rmSync(copy, { recursive: true });
  // A type that nothing now leads to is still named by the scripts.
  const lost = DECLARED.match(/^(interface [^]*?^}|type .*)/gm).filter((text) => !declarations.includes(`${text.split(" ", 2).join(" ")} `));
  return `${declarations}declare namespace Py {\n${lost.join("\n")}\n}`;
}

/** Each error's words, with the names of the types at its place, in the scripts that have this pattern. */
function errorsOf({ program, scripts, checker }, pattern) {
  const typesAt = (node) => [checker.getTypeAtLocation(node)].flatMap((type) => type.types ?? type).map((type) => checker.typeToString(type));
  return scripts.filter(({ text }) => pattern.test(text)).flatMap((script) =>
    program.getSemanticDiagnostics(script).map(({ start, length, messageText }) => {
      let node = ts.getTokenAtPosition(script, start);
      while (node.end < start + length) node = node.parent;
      const isKey = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
      const owner = isKey ? node.parent.expression : ts.isBindingElement(node.parent) ? node.parent.parent : node;
      return [ts.flattenDiagnosticMessageText(messageText, " "), ...typesAt(owner)].join(" ");
    }),
  );
}

/** Change all the keys at once. One error can hide another, so go on with those that none has named. */
function uncaught(fields, change, naming) {
  let names = fields.map(({ name }) => name);
  for (let before; names.length && names.length !== before; ) {
    before = names.length;
    const errors = errorsOf(compiled(changed(names, change)), RegExp(`\\b(${names.map((name) => name.split(".")[1]).join("|")})\\b`));
    names = names.filter((name) => !errors.some((error) => naming(...name.split(".")).every((word) => word.test(error))));
  }
  return names;
}

const namingKey = (type, key) => [RegExp(`\\b${type === "News" ? "(News|Reply)" : type}\\b`), RegExp(`['"]${key}['"]`)];

test("a key that is renamed or removed is caught", () => {
  // To a reader of the old name the two are alike, so each key gets one of them.
  const lose = (key, held) => (key.length % 2 ? `    other_${key}: ${held}` : "    pass");
  assert.ok(READ.length > 150);
  assert.deepEqual(uncaught(READ, lose, namingKey), []);
});

test("a key that is retyped is caught, unless the page only passes its value on", () => {
  const retype = (key, held, strange) => `    ${key}: ${held.startsWith("NotRequired") ? `NotRequired[${strange}]` : strange}`;
  const typed = READ.filter(({ held }) => !held.includes("unknown"));
  assert.deepEqual(uncaught(typed, retype, (type, key) => [RegExp(`\\b${type}__${key}\\b`)]), []);
});

test("a new kind of block must be drawn", () => {
  const more = DECLARED.replace("type Block = ", 'interface Clock { kind: "clock" }\ntype Block = Clock | ');
  assert.match(errorsOf(compiled(more), /KINDS/).join(), /'clock' is missing/);
});

test("none of Python's objects is handed to a parameter or variable without a type", () => {
  const { scripts, checker } = compiled(DECLARED);
  const isAny = (type) => type && (type.flags & ts.TypeFlags.Any || (checker.isArrayType(type) && isAny(checker.getTypeArguments(type)[0])));
  const isPythons = (type) =>
    checker.isArrayType(type) ? isPythons(checker.getTypeArguments(type)[0]) : (type.types?.some(isPythons) ?? type.symbol?.parent?.name === "Py");
  const isOurs = (call) => checker.getResolvedSignature(call).declaration?.getSourceFile().isDeclarationFile === false;
  const escapes = [];
  function visit(node) {
    const isAssigned = ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const given = ts.isCallExpression(node) && isOurs(node) ? node.arguments : isAssigned ? [node.right] : [];
    for (const value of given) {
      const [type, wanted] = [checker.getTypeAtLocation(value), isAssigned ? checker.getTypeAtLocation(node.left) : checker.getContextualType(value)];
      if (isPythons(type) && (!wanted || isAny(wanted))) escapes.push(node.getText().slice(0, 80));
    }
    ts.forEachChild(node, visit);
  }
  scripts.forEach(visit);
  assert.deepEqual(escapes, []);
});
