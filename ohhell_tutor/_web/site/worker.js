// Run Python away from the page, which so never freezes. Messages are answered one at a time.

import { watchTicket } from "./cancelling.js";
import { cacheOf, downloadNow, obtain, store } from "./downloads.js";

const ROOT = "/tutor";
const HOST = "ohhell_tutor._web.worker_host";
const QUIET_MS = 300;
const RETRY_MS = 60_000;
const tell = (news) => self.postMessage(news);
const libraries = {}; // Those at hand, as blobs, which a worker can read in the middle of a click.
let config, pyodide, host, pause;
let queue = Promise.resolve();

/** The offline copy tries again, and reports. */
const keep = (url, response) => store(config, url, async () => response).catch(() => {});

/** Promise the bytes of each file, and keep it for next time. The page hears how far any download has got. */
function load(urls) {
  const total = urls.reduce((sum, url) => sum + config.sizes[url], 0);
  let [got, told] = [0, 0];
  function count(bytes) {
    got += bytes;
    if (got - told > total / 50) tell({ notice: "Downloading the tutor…", share: Math.min((told = got) / total, 1) });
  }
  return urls.map(async (url) => {
    const response = await obtain(config, url, count);
    keep(url, response.clone());
    return response.arrayBuffer();
  });
}

/** One zip file with the members of two, neither of which may end in a comment. Python's zipimport takes the pair
 * of a .py and a .pyc only from one file, and runs the .pyc only if it was made from that source, for this Python. */
function joined(first, second) {
  const [COUNTS, SIZE, START, END] = [[8, 10], 12, 16, 22];
  const [one, two] = [first, second].map((zip) => new DataView(zip, zip.byteLength - END));
  const [shift, start] = [one, two].map((end) => end.getUint32(START, true));
  const list = new DataView(second.slice(start, -END));
  for (let at = 0; at < list.byteLength; at += 46 + list.getUint16(at + 28, true)) {
    list.setUint32(at + 42, list.getUint32(at + 42, true) + shift, true);
  }
  for (const at of COUNTS) two.setUint16(at, one.getUint16(at, true) + two.getUint16(at, true), true);
  for (const at of [SIZE, START]) two.setUint32(at, one.getUint32(at, true) + two.getUint32(at, true), true);
  return [new DataView(first, 0, shift), new DataView(second, 0, start), first.slice(shift, -END), list, two];
}

/** Python's memory once the tutor is imported, which spares a later visit most of its start. */
const snapshots = {
  key: () => `snapshot?${config.isAppleTouch ? "plain" : "gc"}`, // It points at the helpers below, if it had them.
  read: async () => (await (await cacheOf(config)).match(snapshots.key()))?.arrayBuffer(),
  write: async (bytes) => (await cacheOf(config)).put(snapshots.key(), new Response(bytes)),
  drop: async () => (await cacheOf(config)).delete(snapshots.key()),
};

/** WebKit on iOS compiles Pyodide's two small wasm-gc helpers, then can crash in them. Refused, they give way to JavaScript. */
function refuseHelpers() {
  function checked(bytes) {
    const isHelper = bytes.byteLength < 1000 && /Jsv_GetError_import|trampoline_call/.test(new TextDecoder().decode(bytes));
    if (isHelper) throw new WebAssembly.CompileError("wasm-gc is not safe on this device.");
    return bytes;
  }
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}

async function start() {
  if (config.isAppleTouch) refuseHelpers();
  const loading = load(config.start);
  const files = Object.fromEntries(config.start.map((url, place) => [url.split("/").pop().split("?")[0], loading[place]]));
  // Left to compile it, Pyodide would wait for ever in a browser that cannot.
  const compiling = files["pyodide.asm.wasm"].then((bytes) => WebAssembly.compile(bytes));
  const stored = Object.entries(config.later).map(async ([name, url]) => (libraries[name] ??= await (await caches.match(url)).blob()));
  const [snapshot, module] = await Promise.all([snapshots.read().catch(() => undefined), compiling, ...loading, Promise.allSettled(stored)]);
  tell({ notice: "Starting the tutor…" });

  // Pyodide gets the bytes that were counted, whatever the server calls their type or lets be cached.
  const addresses = [];
  function asFile(parts, type) {
    addresses.push(URL.createObjectURL(new Blob(parts, { type })));
    return addresses.at(-1);
  }
  const [plainFetch, { instantiateStreaming }] = [fetch, WebAssembly];
  self.fetch = async (url, options) => (`${url}`.endsWith("pyodide.asm.wasm") ? new Response() : plainFetch(url, options));
  WebAssembly.instantiateStreaming = async (_, imports) => ({ module, instance: await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (module), imports) });
  const script = async (name) => import(asFile([await files[name]], "text/javascript"));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  pyodide = await loadPyodide({
    indexURL: `${new URL(config.runtime, location.href)}`,
    async createPyodideModule(settings) {
      const made = await createPyodideModule(settings);
      if (snapshot) made.growMemory(Math.max(snapshot.byteLength, made.HEAP8.length)); // Pyodide leaves no room for it.
      return made;
    },
    stdLibURL: asFile(joined(await files["python_stdlib.zip"], await files["bytecode.zip"]), "application/zip"),
    lockFileContents: new TextDecoder().decode(await files["pyodide-lock.json"]),
    ...(snapshot ? { _loadSnapshot: snapshot } : { _makeSnapshot: true }),
  });
  Object.assign(self, { pyodide }); // For the browser's console, and for tests.
  [self.fetch, WebAssembly.instantiateStreaming] = [plainFetch, instantiateStreaming];
  pyodide.FS.writeFile("/tutor.zip", new Uint8Array(await files["tutor.zip"]));
  pyodide.runPython(`
import sys, zipfile
sys.dont_write_bytecode = True
zipfile.ZipFile("/tutor.zip").extractall("${ROOT}")
sys.path.insert(0, "${ROOT}")
import ${HOST} as worker_host
worker_host.warm_up()`);
  const memory = snapshot ?? pyodide.makeMemorySnapshot().buffer;
  host = pyodide.runPython("worker_host.WorkerHost")(readLibrary);
  tell({ ready: JSON.parse(host.greeting()) });
  // Without storage, every start is a first one.
  if (!snapshot) snapshots.write(new Blob([memory])).catch(() => {});
  // Pyodide holds on to its settings, and through them to all of these.
  pyodide.FS.unlink("/tutor.zip");
  addresses.forEach(URL.revokeObjectURL);
  structuredClone(null, { transfer: [memory, ...(await Promise.all(loading))] });
  fetchLibraries().then(() => tell({ fetched: true }));
}

/** Unseen, once the learner has their page. */
async function fetchLibraries() {
  try {
    for (const [name, url] of Object.entries(config.later)) {
      libraries[name] ??= await (await obtain(config, url)).blob();
      await keep(url, new Response(libraries[name]));
      prepareIn(QUIET_MS);
    }
  } catch {
    setTimeout(fetchLibraries, RETRY_MS); // A click that needs one tries at once, and reports.
  }
}

/** Python's way to a library: its bytes, or else a sentence. */
function readLibrary(name) {
  const url = config.later[name];
  try {
    if (!libraries[name]) {
      tell({ notice: `Downloading the ${name}…` });
      keep(url, new Response((libraries[name] = downloadNow(config, url))));
    }
    return new self["FileReaderSync"]().readAsArrayBuffer(libraries[name]);
  } catch (error) {
    delete libraries[name]; // The browser may have cleared what it stored.
    return `The ${name} could not be downloaded (${error.message}). Check your connection, and try again.`;
  } finally {
    tell({ notice: "" });
  }
}

/** Start the coach a step at a time. A message gets in between two steps, and puts off the next. */
function prepareIn(ms) {
  clearTimeout(pause);
  if (libraries.coach) pause = setTimeout(() => host.prepare() && prepareIn(0), ms);
}

function answer(/** @type {Py.Message} */ message, ticket) {
  tell({ reply: JSON.parse(host.answer(JSON.stringify(message), watchTicket(ticket))) });
  prepareIn(QUIET_MS);
}

async function fail({ name, message }) {
  if (!host && name !== "DownloadError") await snapshots.drop().catch(() => {}); // It may be to blame.
  tell({ failed: { name, message } });
}

self.onmessage = ({ data }) => {
  config ??= data.config;
  queue = queue.then(() => (data.config ? start() : answer(data.message, data.ticket))).catch(fail);
};
